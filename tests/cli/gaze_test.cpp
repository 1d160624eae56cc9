#include "cli.hpp"
#include "support/rig.hpp"

namespace gltfaim::test {
namespace {

const Vec3 head_at{0, 1.6, 0};
const std::string neck_limit =
    "chain: [0.2, 0.3, 0.5], world-up: none, "
    "limit: {yaw: [-80, 80], pitch: [-45, 45], roll: [-20, 20], from: bind}";

/// Returns the direction with this yaw to the character's left, and this pitch upward.
Vec3 sight_line(double yaw_deg, double pitch_deg = 0) {
  return ry(yaw_deg) * rx(-pitch_deg) * z_axis;
}

/// The humanoid's bones have random axes, so only its bind pose tells where it faces.
struct Gaze : Cli {
  static std::string gaze(const std::string& keys, const std::string& mode = "look-at") {
    return rule(mode, "{bone: head}", "T", keys);
  }
  void put_target(const Vec3& at) { scene.node("T")["translation"] = {at.x, at.y, at.z}; }
  /// Takes a direction of the bind pose to where a bone has carried it.
  [[nodiscard]] Vec3 carried(const Pose& pose, const Vec3& axis, const char* bone = "Head") const {
    return pose.direction(bone, conjugate(Trs::of(bound.world(bone)).rotation) * axis);
  }
  [[nodiscard]] double miss_deg(const Pose& pose) const {
    return degrees_between(carried(pose, z_axis), pose.point("T") - pose.point("Head"));
  }
  [[nodiscard]] double turn_deg(const Pose& pose, const char* bone) const {
    return degrees_between(pose.rotation(bone), bound.rotation(bone));
  }
  /// Turns a bone at rest about the world's axes, and leaves the bind pose as it is.
  void pose_bone(const char* bone, const Quat& turn) {
    const Quat world = Trs::of(bound.world(bone)).rotation;
    const Quat local = bound.rotation(bone) * conjugate(world) * turn * world;
    scene.node(bone)["rotation"] = {local.x, local.y, local.z, local.w};
  }
  void fly_target(const std::function<Vec3(double share)>& path) {
    Channel flight{.node = "T"};
    std::vector<Vec3> points;
    for (int key = 0; key <= 60; ++key) {
      flight.times.push_back(key / 30.0);
      points.push_back(path(key / 60.0));
    }
    flight.values = flat(points);
    scene.add_channel(flight);
  }
  [[nodiscard]] static double top_speed_deg_per_s(const Clip& clip, const char* bone) {
    constexpr double step_s = 0.002;
    double most = 0;
    for (int step = 0; step * step_s < clip.end_s(); ++step) {
      const double time_s = step * step_s;
      const auto at = [&](double t) { return Trs::of(clip.at(t).world(bone)).rotation; };
      most = std::max(most, degrees_between(at(time_s), at(time_s + step_s)) / step_s);
    }
    return most;
  }

  Asset scene = [] {
    Asset made = humanoid({.seed = 7, .bind_space = rx(90)});
    made.add({.name = "T", .at = {3, 2.5, 2}});
    return made;
  }();
  const Pose bound{scene};
};

TEST_F(Gaze, TakesItsAxesFromTheBindPoseWhateverTheRestPoseIs) {
  pose_bone("Head", rx(50) * rz(20));
  for (const std::string& rules : {gaze(""), rule("look-at", "Head", "T", "forward: model")}) {
    const Pose pose = solve(scene, rules);
    EXPECT_THAT(last, has_no_warning());
    EXPECT_LT(miss_deg(pose), exact_deg);
    EXPECT_NEAR(carried(pose, x_axis).y, 0, 1e-5);
    EXPECT_GT(carried(pose, y_axis).y, 0);
    expect_settled();
  }
}

TEST_F(Gaze, SharesTheTurnAlongTheChain) {
  const Pose pose = solve(scene, gaze("chain: [2, 3, 5], world-up: none"));
  EXPECT_LT(miss_deg(pose), exact_deg);
  const double whole_deg = degrees_between(z_axis, carried(pose, z_axis));
  EXPECT_NEAR(turn_deg(pose, "Chest"), 0.2 * whole_deg, 0.01);
  EXPECT_NEAR(turn_deg(pose, "Neck"), 0.3 * whole_deg, 0.01);
  EXPECT_NEAR(turn_deg(pose, "Head"), 0.5 * whole_deg, 0.01);
  EXPECT_EQ(load("out.glb").node("Spine"), scene.node("Spine"));
  expect_settled();
}

TEST_F(Gaze, StopsShortOfTheHipsAndRescalesTheShares) {
  const Pose pose = solve(scene, gaze("chain: [9, 9, 1, 1, 1, 1], world-up: none"));
  const double whole_deg = degrees_between(z_axis, carried(pose, z_axis));
  EXPECT_NEAR(turn_deg(pose, "Spine"), whole_deg / 4, 0.01);
  EXPECT_THAT(pose.point("LeftFoot"), is_at(bound.point("LeftFoot"), 1e-9));
}

TEST_F(Gaze, AChainEndsOnTargetUnderStretchesAndMirrors) {
  Random random(3);
  for (int i = 0; i < 24; ++i) {
    SCOPED_TRACE(i);
    Asset nested;
    const std::size_t source = random.add_nested(nested, "A");
    nested.add({.name = "T", .at = Pose(nested).point(source) + 400.0 * random.direction()});
    const Pose pose = solve(nested, look_at("chain: 3, up: +y, forward: +z, eye: [0.1, 0.2, 0]"));
    const Vec3 sight = pose.point("T") - pose.point("A", {0.1, 0.2, 0});
    EXPECT_THAT(pose.direction("A"), is_along(sight));
    EXPECT_NEAR(dot(normalize(cross(sight, y_axis)), normalize(pose.direction("A", y_axis))), 0,
                1e-5);
  }
}

TEST_F(Gaze, AChainMeetsATargetThatIsCloserThanItIsLong) {
  put_target(head_at + Vec3(0.1, -0.05, 0.15));
  EXPECT_LT(miss_deg(solve(scene, gaze("chain: 4"))), exact_deg);
}

TEST_F(Gaze, WeightAndLimitApplyToTheWholeTurn) {
  put_target(head_at + 5.0 * sight_line(80));
  for (const std::string keys : {"weight: 0.5", "limit: 40", "limit: {yaw: [0, 40]}",
                                 "weight: 0.5, limit: {yaw: [0, 60], from: bind}"}) {
    const Pose pose = solve(scene, gaze("chain: 2, " + keys));
    EXPECT_THAT(carried(pose, z_axis), is_along(sight_line(40))) << keys;
    EXPECT_NEAR(turn_deg(pose, "Neck"), 20, exact_deg) << keys;
  }
}

TEST_F(Gaze, ALimitFromTheBindPoseCountsWhatTheInputHasAndNeverPullsItBack) {
  put_target(head_at + 5.0 * sight_line(120));
  pose_bone("Neck", ry(30));
  EXPECT_THAT(carried(solve(scene, gaze(neck_limit)), z_axis), is_along(sight_line(80)));
  EXPECT_EQ(report()["nodes"].back()["status"], "limited");
  pose_bone("Spine", ry(10));
  EXPECT_THAT(carried(solve(scene, gaze(neck_limit)), z_axis), is_along(sight_line(90)));
  pose_bone("Neck", ry(95));
  EXPECT_THAT(carried(solve(scene, gaze(neck_limit)), z_axis), is_along(sight_line(105)));
}

TEST_F(Gaze, LimitsTheRoll) {
  for (const std::string from : {"rest", "bind"}) {
    put_target(head_at + 5.0 * z_axis);
    const Pose pose = solve(scene, gaze("roll: 50, limit: {roll: [-5, 15], from: " + from + "}"));
    EXPECT_THAT(carried(pose, y_axis), is_along(rz(15) * y_axis)) << from;
  }
}

TEST_F(Gaze, FadesAsTheTargetPassesBehindOrOverhead) {
  put_target(head_at + 5.0 * sight_line(135));
  EXPECT_THAT(carried(solve(scene, gaze(neck_limit)), z_axis), is_along(sight_line(80)));
  put_target(head_at + 5.0 * sight_line(180, 20));
  EXPECT_THAT(carried(solve(scene, gaze(neck_limit)), z_axis), is_along(z_axis));

  // Both paths go at 180 degrees a second, and the steepest fade is three times as fast.
  const Asset still = scene;
  fly_target([](double share) { return head_at + 5.0 * sight_line(360 * share, 20); });
  EXPECT_LT(top_speed_deg_per_s(Clip(apply(scene, gaze(neck_limit + ", bake: all"))), "Head"), 600);
  scene = still;
  fly_target([](double share) { return head_at + 5.0 * sight_line(20, 360 * share); });
  EXPECT_LT(top_speed_deg_per_s(Clip(apply(scene, gaze(neck_limit + ", bake: all"))), "Head"),
            1800);
}

TEST_F(Gaze, ABakedChainKeepsTheSourceWithinMaxErrorInTheWorld) {
  fly_target(
      [](double share) { return head_at + 2.0 * sight_line(200 * share - 100, 40 * share); });
  const Quat spine = bound.rotation("Spine");
  scene.add_channel({.node = "Spine",
                     .path = "rotation",
                     .times = {0, 0.7, 2},
                     .values = flat_turns({spine, spine * rx(30), spine * rz(-20)})});
  const Clip clip(apply(scene, gaze("chain: 4, bake: all")));
  for (const double time_s : clip.probe_times()) ASSERT_LT(miss_deg(clip.at(time_s)), baked_deg);
  expect_settled();
}

TEST_F(Gaze, TurnTowardSharesATurnOfLimitedSpeed) {
  put_target(head_at + 5.0 * sight_line(60));
  const Clip clip(apply(scene, gaze("chain: 3, speed: 30", "turn-toward")));
  EXPECT_NEAR(clip.end_s(), 2, 0.01);
  EXPECT_THAT(carried(clip.at(1), z_axis), is_along(sight_line(30), baked_deg));
  EXPECT_NEAR(turn_deg(clip.at(1), "Chest"), 10, baked_deg);
  expect_settled();

  const Pose pose =
      solve(scene, gaze("chain: 3, speed: 30, bake: none, duration: 1", "turn-toward"));
  EXPECT_NEAR(turn_deg(pose, "Neck"), 10, baked_deg);
}

TEST_F(Gaze, RefusesWhatCannotWork) {
  expect_refused(scene, gaze("chain: 0"), {"1 to 256"});
  expect_refused(scene, gaze("chain: [0, 0]"), {"no node of the chain has a share"});
  expect_refused(scene, gaze("chain: 2, pivot: [0, 1, 0]"), {"only rotations"});
  expect_refused(scene, gaze("chain: 2, rest: identity"), {"turns several"});
  expect_refused(scene, gaze("limit: {from: bind}"), {"yaw"});
  expect_refused(scene, rule("look-at", "{bone: head}", "LeftHand", "chain: 3"),
                 {"'Chest'", "shorten 'chain'"});
}

TEST_F(Gaze, WarnsWhereModelAxesAreReadFromARestPoseThatItChanges) {
  scene.json["skins"][0].erase("inverseBindMatrices");
  EXPECT_THAT(attempt(scene, gaze("")), warns({"second run", "forward: ["}));
  EXPECT_LT(miss_deg(Pose(load("out.glb"))), exact_deg);
}

TEST_F(Gaze, WarnsOfDefaultAxesOnATiltedBoneOnly) {
  const std::string by_name = rule("look-at", "Head", "T");
  EXPECT_THAT(attempt(scene, by_name), warns({"'Head'", "forward: model, up: model"}));
  EXPECT_THAT(attempt(scene, rule("look-at", "Head", "T", "forward: +z, up: +y")),
              has_no_warning());
  Asset plain = humanoid();
  plain.add({.name = "T", .at = {3, 2, 2}});
  EXPECT_THAT(attempt(plain, by_name), has_no_warning());
}

TEST_F(Gaze, AVrm0AvatarFacesBackward) {
  Asset avatar{{.name = "Hips", .at = y_axis},
               {.name = "Head", .parent = "Hips", .at = y_axis},
               {.name = "T", .at = {0, 2, -3}},
               {.name = "Sign", .at = {0, 2, -5}}};
  avatar.json["extensions"]["VRM"]["humanoid"]["humanBones"] =
      Json::parse(R"([{"bone": "hips", "node": 0}, {"bone": "head", "node": 1}])");
  for (const char* source : {"Head", "{bone: head}", "Sign"}) {
    EXPECT_THAT(attempt(avatar, rule("look-at", source, "T")), has_no_warning()) << source;
    EXPECT_TRUE(untouched()) << source;
  }
}

}  // namespace
}  // namespace gltfaim::test
