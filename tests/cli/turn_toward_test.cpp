#include "cli/cli.hpp"

namespace gltfaim::test {
namespace {

using TurnToward = Cli;

Vec3 bearing(double yaw_deg) { return ry(yaw_deg) * Vec3{0, 0, 5}; }

double yaw_deg_of(const Vec3& direction) {
  return glm::degrees(std::atan2(direction.x, direction.z));
}

double yaw_deg_at(const Clip& clip, double time_s) {
  return yaw_deg_of(clip.at(time_s).direction("A"));
}

/// A scene whose clip takes T through the bearings, one a second.
Asset chase(const std::vector<double>& bearings_deg, const std::string& interpolation) {
  Channel channel{.node = "T", .times = {}, .values = {}, .interpolation = interpolation};
  std::vector<Vec3> places;
  for (const double yaw_deg : bearings_deg) {
    channel.times.push_back(static_cast<double>(places.size()));
    places.push_back(bearing(yaw_deg));
  }
  channel.values = flat(places);
  Asset scene = aiming(places.front());
  scene.add_channel(channel);
  return scene;
}

void expect_no_faster_than(double degrees_per_s, const Clip& clip) {
  const Track& track = clip.track("A");
  ASSERT_EQ(track.interpolation, "LINEAR");  // so the speed is constant between keys
  for (std::size_t i = 1; i < track.times.size(); ++i) {
    const double from_s = track.times[i - 1];
    const double to_s = track.times[i];
    EXPECT_LE(degrees_between(clip.at(from_s).rotation("A"), clip.at(to_s).rotation("A")),
              degrees_per_s * (to_s - from_s) + exact_deg)
        << "from " << from_s << " s to " << to_s << " s";
  }
}

TEST_F(TurnToward, TurnsTheShorterWayAtItsSpeedAndThenRests) {
  for (const double side : {1, -1}) {
    const Asset out = apply(aiming({side, 3, 0}), turn_toward("speed: 30"));
    const Clip clip(out, "turn-toward");
    for (const double time_s : {0.0, 1.0, 2.5, 3.0}) {
      EXPECT_THAT(clip.at(time_s).rotation("A"), is_turn(ry(side * 30 * time_s), baked_deg));
    }
    EXPECT_THAT(clip.at(9).rotation("A"), is_turn(ry(side * 90)));
    EXPECT_NEAR(clip.end_s(), 3, 0.05);
    EXPECT_FALSE(out.node("A").contains("rotation"));
    expect_no_faster_than(30, clip);
    expect_settled();
  }
}

TEST_F(TurnToward, TurnsToATargetStraightBehind) {
  const Clip clip(apply(aiming(-z_axis), turn_toward("speed: 60")));
  EXPECT_NEAR(std::abs(yaw_deg_at(clip, 1)), 60, baked_deg);
  EXPECT_THAT(clip.at(9).rotation("A"), is_turn(ry(180)));
}

TEST_F(TurnToward, PitchesTooWithoutItsHinge) {
  const Clip clip(apply(aiming({0, 1, 1}), turn_toward("speed: 15, hinge: none")));
  EXPECT_THAT(clip.at(1).rotation("A"), is_turn(rx(-15), baked_deg));
  EXPECT_THAT(clip.at(9).rotation("A"), is_turn(rx(-45)));
}

TEST_F(TurnToward, DoesNotStartWithinTheDeadZone) {
  for (const auto& [keys, edge_deg] :
       {std::pair{"speed: 30", 5.74}, {"speed: 30, dead-zone: 20", 20}}) {
    apply(aiming(bearing(edge_deg - 0.05)), turn_toward(keys));
    EXPECT_TRUE(untouched()) << keys;
    const Clip clip(apply(aiming(bearing(edge_deg + 0.05)), turn_toward(keys)));
    EXPECT_NEAR(yaw_deg_at(clip, 9), edge_deg + 0.05, exact_deg) << keys;
  }
}

TEST_F(TurnToward, StopsAtTheDeadZonesEdgeUnlessItSettles) {
  const Clip clip(apply(aiming(x_axis), turn_toward("speed: 30, settle: false")));
  EXPECT_NEAR(yaw_deg_at(clip, 9), 90 - 5.74, baked_deg);
}

TEST_F(TurnToward, AddsOrUpdatesTheNamedClipForTheGivenDuration) {
  const Asset first = apply(aiming(x_axis), turn_toward("speed: 30, clip: Alert, duration: 2"));
  EXPECT_EQ(Clip(first, "Alert").end_s(), 2);
  EXPECT_NEAR(yaw_deg_at(Clip(first, "Alert"), 2), 60, baked_deg);

  const Asset second = apply(first, turn_toward("speed: 45, clip: Alert, duration: 5"));
  EXPECT_EQ(second.json["animations"].size(), 1U);
  EXPECT_EQ(Clip(second).end_s(), 5);
  EXPECT_NEAR(yaw_deg_at(Clip(second), 1), 45, baked_deg);
}

TEST_F(TurnToward, PutsAllItsSourcesInOneClip) {
  const Asset scene{{.name = "A"}, {.name = "B", .at = {2, 0, 0}}, {.name = "T", .at = x_axis}};
  const Asset out = apply(scene, rule("turn-toward", "[A, B]", "T", "speed: 30"));
  EXPECT_EQ(out.json["animations"].size(), 1U);
  EXPECT_THAT(Clip(out).at(1).rotation("A"), is_turn(ry(30), baked_deg));
  EXPECT_THAT(Clip(out).at(1).rotation("B"), is_turn(ry(-30), baked_deg));
}

TEST_F(TurnToward, WritesOneStepIntoTheRestPoseWithoutBaking) {
  for (const auto& [duration, yaw_deg] : {std::pair{"0.5", 15}, {"60", 90}}) {
    const Pose after = solve(
        aiming(x_axis), turn_toward(std::string("speed: 30, bake: none, duration: ") + duration));
    EXPECT_THAT(after.rotation("A"), is_turn(ry(yaw_deg)));
    EXPECT_TRUE(differ_only_in_turn(read("scene.glb"), read("out.glb"), 0));
  }
}

TEST_F(TurnToward, StartsABakedClipFromItsFirstKeyAndReplacesTheRest) {
  Asset scene = aiming(x_axis);
  scene.add_channel({.node = "A",
                     .path = "rotation",
                     .times = {0, 6},
                     .values = flat_turns({ry(-30), ry(-100)})});
  const Asset out = apply(scene, turn_toward("speed: 30, bake: all"));
  for (const auto& [time_s, yaw_deg] : {std::pair{0, -30}, {2, 30}, {4, 90}, {6, 90}}) {
    EXPECT_NEAR(yaw_deg_at(Clip(out), time_s), yaw_deg, baked_deg);
  }
  EXPECT_EQ(out.json["animations"].size(), 1U);
  EXPECT_FALSE(out.node("A").contains("rotation"));
  expect_settled();
}

TEST_F(TurnToward, DoesNotShakeWithAJitteringTarget) {
  const Clip clip(
      apply(chase({40, 40, 44, 36, 43, 37, 60, 60}, "STEP"), turn_toward("speed: 80, bake: all")));
  for (const double time_s : {1.5, 2.5, 3.5, 4.5, 5.5})
    EXPECT_NEAR(yaw_deg_at(clip, time_s), 40, baked_deg);
  EXPECT_NEAR(yaw_deg_at(clip, 7), 60, baked_deg);
}

TEST_F(TurnToward, GoesTheLongWayRatherThanThroughALimit) {
  const Clip clip(apply(chase({150, 150, -150, -150, -150, -150}, "STEP"),
                        turn_toward("speed: 150, limit: [-160, 160], bake: all")));
  for (const auto& [time_s, yaw_deg] : {std::pair{1.5, 150}, {2.5, 75}, {3.0, 0}, {4.5, -150}}) {
    EXPECT_NEAR(yaw_deg_at(clip, time_s), yaw_deg, baked_deg) << time_s;
  }
  expect_no_faster_than(150, clip);
}

TEST_F(TurnToward, ChasesRandomMotionAsAFineSimulationDoes) {
  constexpr double step_s = 0.0002;
  Random random(41);
  for (const char* interpolation : {"LINEAR", "STEP", "LINEAR", "STEP", "LINEAR"}) {
    std::vector<double> bearings_deg(6);
    std::ranges::generate(bearings_deg, [&] { return random.number(-70, 70); });
    const double speed = random.number(20, 90);
    SCOPED_TRACE(fmt::format("{} at {} degrees a second", interpolation, speed));
    const Clip clip(apply(chase(bearings_deg, interpolation),
                          turn_toward(fmt::format("speed: {}, dead-zone: 0, bake: all", speed))));
    expect_no_faster_than(speed, clip);
    expect_settled();

    const Track& target = clip.track("T", "translation");
    double yaw_deg = 0;
    for (int step = 1; step * step_s <= clip.end_s(); ++step) {
      const double left_deg = yaw_deg_of(target.at(step * step_s)) - yaw_deg;
      yaw_deg += std::clamp(left_deg, -speed * step_s, speed * step_s);
      if (step % 53 != 0) continue;
      ASSERT_NEAR(yaw_deg_at(clip, step * step_s), yaw_deg, baked_deg + 2 * speed * step_s)
          << step * step_s;
    }
  }
}

}  // namespace
}  // namespace gltfaim::test
