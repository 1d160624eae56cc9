#include "cli/clips.hpp"

namespace gltfaim::test {
namespace {

struct Travel : Cli {
  /// Plays the node A, which has only a path, once it faces its travel.
  Clip drive(const Channel& path, const std::string& keys = "", Asset scene = {{.name = "A"}}) {
    return Clip(apply(animated(std::move(scene), {path}), facing(keys)));
  }

  static std::string facing(const std::string& keys = "") {
    return rule("look-at", "A", "{travel: 0.3}", keys.empty() ? "bake: all" : "bake: all, " + keys);
  }
};

Channel route(const std::vector<double>& times, const std::vector<Vec3>& places) {
  return {.node = "A", .times = times, .values = flat(places)};
}

/// One lap of radius 10 in four seconds, which starts along +x and curves toward -z.
Vec3 lap(double time_s) {
  const double angle = time_s * glm::pi<double>() / 2;
  return {10 * std::sin(angle), 0, 10 * std::cos(angle)};
}

TEST_F(Travel, FacesFromHalfAWindowBeforeToHalfAWindowAfter) {
  Random random(51);
  for (const char* interpolation : {"LINEAR", "CUBICSPLINE"}) {
    Asset scene{{.name = "P", .rotation = random.rotation(), .scale = {-2, 1, 0.7}},
                {.name = "A", .parent = "P"}};
    const Clip clip = drive(wander(random, "A", "translation", interpolation), "", scene);
    const auto error_deg = [&](double time_s) {
      const Vec3 way = clip.at(std::min(time_s + 0.15, 4.0)).point("A") -
                       clip.at(std::max(time_s - 0.15, 0.0)).point("A");
      return degrees_between(clip.at(time_s).direction("A"), way);
    };
    EXPECT_LE(worst_between(0, 4, error_deg), baked_deg) << interpolation;
    EXPECT_FALSE(load("out.glb").node("A").contains("rotation"));
    expect_settled();
  }
}

TEST_F(Travel, GoesAroundTheSeamOfALoop) {
  const Clip clip = drive(keyed("A", 4, lap));
  EXPECT_THAT(clip.at(0).direction("A"), is_along(x_axis, baked_deg));
  EXPECT_THAT(clip.at(4).direction("A"), is_along(x_axis, baked_deg));
}

TEST_F(Travel, HoldsItsHeadingWhileItStands) {
  const Clip clip =
      drive(route({0, 1, 2, 4, 5, 6},
                  {Vec3{0}, Vec3{0}, 3.0 * x_axis, 3.0 * x_axis, {5, 0, 0.2}, {5, 0, 0.2}}));
  for (const double time_s : {0.0, 0.5, 1.5, 3.0}) {
    EXPECT_THAT(clip.at(time_s).direction("A"), is_along(x_axis, baked_deg)) << time_s;
  }
  EXPECT_THAT(clip.at(6).direction("A"), is_along({2, 0, 0.2}, baked_deg));
  EXPECT_THAT(last, has_no_warning());
}

TEST_F(Travel, BacksUpOnlyWithReverse) {
  const Channel there_and_back = route({0, 1, 2, 3}, {Vec3{0}, {4, 0, 0}, {1, 0, 1}, {7, 0, 1}});
  const Clip reversing = drive(there_and_back, "reverse: true");
  EXPECT_THAT(last, has_no_warning());
  EXPECT_THAT(reversing.at(1.5).direction("A"), is_along({3, 0, -1}, baked_deg));
  EXPECT_THAT(reversing.at(2.5).direction("A"), is_along(x_axis, baked_deg));
  EXPECT_THAT(drive(there_and_back).at(1.5).direction("A"), is_along({-3, 0, 1}, baked_deg));
}

TEST_F(Travel, DoesNotTakeACutForTravel) {
  const auto two_shots = [](double time_s) { return Vec3{3 * time_s, 0, time_s > 1.01 ? 50 : 0}; };
  const auto off_course = [](const Pose& pose) {
    return degrees_between(pose.direction("A"), x_axis);
  };
  EXPECT_LE(worst(drive(keyed("A", 2, two_shots)), off_course), baked_deg);
}

TEST_F(Travel, LeavesAClipWithNoTravelAlone) {
  Channel steps = route({0, 1}, {Vec3{0}, x_axis});
  steps.interpolation = "STEP";
  for (const Channel& path : {steps, route({0}, {x_axis}), hold("Idle", "A", x_axis)}) {
    drive(path);
    EXPECT_TRUE(untouched());
  }
}

TEST_F(Travel, BanksIntoACurveUpToItsLimit) {
  // The second difference over the window is a little less than the true acceleration.
  const double acceleration = glm::length(lap(0.85) + lap(1.15) - 2.0 * lap(1)) / (0.15 * 0.15);
  const double lean_deg = glm::degrees(std::atan(acceleration / 9.81));
  for (const double limit_deg : {85.0, 30.0}) {
    const Pose pose = drive(keyed("A", 4, lap), fmt::format("bank: {}", limit_deg)).at(1);
    EXPECT_THAT(pose.direction("A", y_axis),
                is_along(rz(std::min(lean_deg, limit_deg)) * y_axis, 0.3));
    expect_settled();
  }
}

TEST_F(Travel, NeedsBakeAndAWindow) {
  const Asset scene = animated({{.name = "A"}}, {keyed("A", 4, lap)});
  expect_refused(scene, rule("look-at", "A", "{travel: 0.3}"), {"rules.yaml:1:", "bake"});
  expect_refused(scene, rule("look-at", "A", "{travel: 0}", "bake: all"), {"from 0.001"});
}

}  // namespace
}  // namespace gltfaim::test
