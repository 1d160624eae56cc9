#include "cli/clips.hpp"

namespace gltfaim::test {
namespace {

using Wheel = Cli;

constexpr double tyre = 0.5;

std::string rolling(const std::string& keys = "") {
  return "- {source: W, mode: wheel, hinge: +x, bake: all" + keys + "}\n";
}

/// The wheel W, whose furthest vertex is `tyre` from its axle, under the node Cart.
Asset cart(const Channel& path, const Vec3& scale = Vec3{1}, const Quat& rest = no_turn) {
  const Mesh spokes{.positions = {{0, tyre, 0}, {0.1, 0, tyre}, {0, -0.2, 0}}};
  return animated(
      {{.name = "Cart", .scale = scale},
       {.name = "W", .parent = "Cart", .at = {1, tyre, 0}, .rotation = rest, .mesh = spokes}},
      {path});
}

Channel along_z(const std::vector<double>& times, const std::vector<double>& places) {
  Channel path{.node = "Cart", .times = times, .values = {}};
  for (const double z : places) path.values.insert(path.values.end(), {0, 0, z});
  return path;
}

/// How far the point of W that touches the ground slides, as a share of the way that W goes.
double slip(const Clip& clip, double radius) {
  constexpr int steps = 600;
  double slid = 0;
  double rolled = 0;
  Pose before = clip.at(0);
  for (int step = 1; step <= steps; ++step) {
    const Pose middle = clip.at(clip.end_s() * (step - 0.5) / steps);
    Pose after = clip.at(clip.end_s() * step / steps);
    const Vec3 contact(glm::inverse(middle.world("W")) *
                       glm::dvec4(middle.point("W") - radius * y_axis, 1));
    slid += glm::distance(after.point("W", contact), before.point("W", contact));
    rolled += glm::distance(after.point("W"), before.point("W"));
    before = std::move(after);
  }
  return slid / rolled;
}

TEST_F(Wheel, RollsForwardAndBackThroughManyTurnsBetweenTwoKeys) {
  const Clip clip(apply(cart(along_z({0, 2, 3}, {0, 20, 12})), rolling()));
  const auto error_deg = [](const Pose& pose) {
    return degrees_between(pose.rotation("W"), rx(glm::degrees(pose.point("Cart").z / tyre)));
  };
  EXPECT_LE(worst(clip, error_deg), baked_deg);
  EXPECT_THAT(last, has_no_warning());
  expect_settled();
}

TEST_F(Wheel, DoesNotSlideWhenScaledMirroredOrMountedBackward) {
  const Channel path = along_z({0, 2, 3}, {0, 8, 5});
  EXPECT_LT(slip(Clip(apply(cart(path, Vec3{2}), rolling())), 2 * tyre), 0.01);
  EXPECT_LT(slip(Clip(apply(cart(path, {-1, 1, 1}), rolling())), tyre), 0.01);
  EXPECT_LT(slip(Clip(apply(cart(path, {3, 1, -1}), rolling())), tyre), 0.01);
  EXPECT_LT(slip(Clip(apply(cart(path, Vec3{1}, ry(180)), rolling())), tyre), 0.01);
  EXPECT_LT(slip(Clip(apply(cart(path, Vec3{2}), rolling(", radius: 0.8"))), 0.8), 0.01);
}

TEST_F(Wheel, RollsItsOwnWayAsTheCartTurnsOnTheSpot) {
  EXPECT_LT(slip(Clip(apply(cart(spin("Cart", 0, 170)), rolling())), tyre), 0.01);
}

TEST_F(Wheel, IsNotRolledByACut) {
  const auto two_shots = [](double time_s) {
    return Vec3{0, 0, time_s + (time_s > 1.01 ? 40 : 0)};
  };
  const Clip clip(apply(cart(keyed("Cart", 2, two_shots)), rolling()));
  EXPECT_THAT(clip.at(2).rotation("W"),
              is_turn(rx(glm::degrees((2 - 1.0 / 30) / tyre)), baked_deg));
}

TEST_F(Wheel, DropsTheClipsOwnRotationAndSpinsOnTopOfSteering) {
  const auto bend = [](double time_s) {
    return Vec3{6 * std::sin(time_s), 0, 6 * std::cos(time_s)};
  };
  const Asset scene = animated(cart(keyed("Cart", 4, bend)), {spin("W", 20, 70)});
  const Clip clip(
      apply(scene, rule("look-at", "W", "{travel: 0.1}", "hinge: +y, bake: all") + rolling()));
  EXPECT_THAT(clip.at(1).direction("W", x_axis), is_along(-bend(1), 2 * baked_deg));
  EXPECT_LT(slip(clip, tyre), 0.01);
  expect_settled();
}

TEST_F(Wheel, SteersSmoothlyAtTheEndOfAStop) {
  const Channel path{.node = "Cart",
                     .times = {0, 2, 3, 5},
                     .values = flat(std::vector<Vec3>{{0, 0, 0}, {0, 0, 4}, {0, 0, 4}, {4, 0, 4}})};
  const Clip clip(apply(cart(path), rule("look-at", "W", "{travel: 0.4}", "hinge: +y, bake: all")));
  const auto error_deg = [&](double time_s) {
    const double share = glm::smoothstep(2.8, 3.0, time_s);
    return std::abs(heading_deg(clip.at(time_s), "W") - glm::degrees(std::atan2(share, 1 - share)));
  };
  EXPECT_LE(worst_between(2.5, 3.5, error_deg), baked_deg);
  EXPECT_THAT(last, has_no_warning());
  expect_settled();
}

TEST_F(Wheel, WeightActsOnTheCountedAngle) {
  const Clip clip(apply(cart(along_z({0, 1}, {0, 10})), rolling(", weight: 0.25")));
  EXPECT_THAT(clip.at(1).rotation("W"), is_turn(rx(glm::degrees(2.5 / tyre)), baked_deg));
  expect_settled();
}

TEST_F(Wheel, StaysAtRestInAClipOfOneKey) {
  apply(cart(along_z({0}, {3})), rolling());
  EXPECT_TRUE(untouched());
}

TEST_F(Wheel, IsRefusedWhereItCannotRoll) {
  const Channel path = along_z({0, 1}, {0, 1});
  const Asset bare = animated({{.name = "Cart"}, {.name = "W", .parent = "Cart"}}, {path});
  expect_refused(bare, rolling(), {"'W'", "radius"});
  expect_refused(cart(path), "- {source: W, mode: wheel, hinge: +x}", {"bake"});
  expect_refused(cart(path), "- {source: W, mode: wheel, bake: all}", {"hinge"});
  expect_refused(cart(path), "- {source: W, mode: wheel, hinge: +y, bake: all}", {"upright"});
  expect_refused(cart(path), rolling(", target: Cart"), {"target"});
}

}  // namespace
}  // namespace gltfaim::test
