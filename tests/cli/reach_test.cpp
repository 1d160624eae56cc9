#include "cli.hpp"
#include "support/rig.hpp"

namespace gltfaim::test {
namespace {

constexpr double arm_length = 0.6;

struct Reach : Cli {
  static std::string reach(const std::string& keys = "", const std::string& bone = "leftHand") {
    return rule("reach", "{bone: " + bone + "}", "T", keys);
  }
  void put_target(const Vec3& at) { scene.node("T")["translation"] = {at.x, at.y, at.z}; }
  /// Returns the way that the middle joint sticks out from the line through the other two.
  static Vec3 bend_of(const Pose& pose, const std::string& limb = "Arm",
                      const char* end = "LeftHand") {
    const Vec3 root = pose.point("LeftUpper" + limb);
    return across(pose.point(end) - root, pose.point("LeftLower" + limb) - root);
  }
  static Quat axes_of(const Pose& pose, const char* node) {
    return Trs::of(pose.world(node)).rotation;
  }

  Asset scene = [] {
    Asset made = humanoid({.seed = 11, .bind_space = rx(-90)});
    made.add({.name = "T", .at = {0.4, 1.2, 0.3}, .rotation = rx(20) * ry(70)});
    return made;
  }();
  const Pose input{scene};
};

TEST_F(Reach, MeetsTheTargetAndChangesOnlyRotations) {
  const Pose pose = solve(scene, reach("at: [0, 0.1, 0], offset: [0, 0, -0.1]"));
  EXPECT_THAT(last, has_no_warning());
  EXPECT_THAT(pose.point("LeftHand"), is_at(pose.point("T", {0, 0.1, 0}) - 0.1 * z_axis));
  for (std::size_t node = 0; node < scene.json["nodes"].size(); ++node) {
    EXPECT_EQ(pose.local(node).translation, input.local(node).translation);
  }
  expect_settled();
}

TEST_F(Reach, PointsStraightAtATargetThatIsTooFar) {
  put_target({2, 3, 1});
  const Pose pose = solve(scene, reach());
  const Vec3 shoulder = pose.point("LeftUpperArm");
  EXPECT_THAT(pose.point("LeftHand"),
              is_at(shoulder + arm_length * normalize(pose.point("T") - shoulder)));
  EXPECT_EQ(report()["nodes"].back()["status"], "limited");
  expect_settled();
}

TEST_F(Reach, BendsAStraightKneeForwardAndAnElbowBack) {
  put_target({0.6, 1.4, 0});
  EXPECT_THAT(bend_of(solve(scene, reach())), is_along(-z_axis));
  put_target({0.1, 0.3, 0});
  EXPECT_THAT(bend_of(solve(scene, reach("", "leftFoot")), "Leg", "LeftFoot"), is_along(z_axis));
}

TEST_F(Reach, BendsTowardAPole) {
  put_target({0.6, 1.4, 0});
  scene.add({.name = "Pole", .at = {5, 0.4, 1}});
  for (const std::string pole :
       {"Pole", "{node: Pole}", "{point: [5, 0.4, 1]}", "{direction: [3, -1, 1]}"}) {
    EXPECT_THAT(bend_of(solve(scene, reach("pole: " + pole))), is_along({0, -1, 1})) << pole;
    expect_settled();
  }
}

TEST_F(Reach, TheEndKeepsItsAxesOrFollowsOrTakesTheTargets) {
  EXPECT_THAT(axes_of(solve(scene, reach()), "LeftHand"), is_turn(axes_of(input, "LeftHand")));
  EXPECT_EQ(apply(scene, reach("end: follow")).node("LeftHand"), scene.node("LeftHand"));
  EXPECT_THAT(axes_of(solve(scene, reach("end: target")), "LeftHand"),
              is_turn(axes_of(input, "T")));
}

TEST_F(Reach, WeightTurnsEachJointByItsShare) {
  const Pose whole = solve(scene, reach());
  const Pose half = solve(scene, reach("weight: 0.5"));
  for (const char* bone : {"LeftUpperArm", "LeftLowerArm"}) {
    EXPECT_THAT(half.rotation(bone),
                is_turn(slerp(input.rotation(bone), whole.rotation(bone), 0.5)));
  }
}

TEST_F(Reach, IsExactThroughTwistBonesStretchesAndMirrors) {
  Random random(5);
  for (int i = 0; i < 16; ++i) {
    SCOPED_TRACE(i);
    Asset arm;
    random.add_nested(arm, "Root");
    std::string parent = "Root";
    for (const char* name : {"Upper", "Twist", "Lower", "Cuff", "Hand"}) {
      arm.add({.name = name,
               .parent = std::exchange(parent, name),
               .at = y_axis + random.point(0.1),
               .rotation = ry(random.number(0, 360)),
               .scale = Vec3(1) + random.point(0.05)});
    }
    arm.add({.name = "T", .at = Pose(arm).point("Upper", 2.5 * random.direction())});
    const Asset bent = apply(arm, rule("reach", "Hand", "T", "joints: [Upper, Lower]"));
    EXPECT_THAT(Pose(bent).point("Hand"), is_at(Pose(bent).point("T")));
    EXPECT_EQ(bent.node("Twist"), arm.node("Twist"));
    EXPECT_EQ(bent.node("Cuff"), arm.node("Cuff"));
  }
}

TEST_F(Reach, ABakedHandStaysOnItsTargetAndNeverPopsAsTheArmStraightens) {
  scene.add_channel(
      {.node = "T",
       .times = {0, 1, 2, 3},
       .values = flat({{0.4, 1.2, 0.3}, {0.9, 1.4, 0.2}, {0.3, 1.8, 0.1}, {0.4, 1.2, 0.3}})});
  const Quat chest = input.rotation("Chest");
  scene.add_channel({.node = "Chest",
                     .path = "rotation",
                     .times = {0, 1.4, 3},
                     .values = flat_turns({chest, chest * rz(15), chest})});
  const Clip clip(apply(scene, reach("bake: all")));
  EXPECT_THAT(last, has_no_warning());
  for (const double time_s : clip.probe_times(1500)) {
    const Pose pose = clip.at(time_s);
    const Vec3 way = pose.point("T") - pose.point("LeftUpperArm");
    const Vec3 wanted = pose.point("LeftUpperArm") + way * std::min(1.0, arm_length / length(way));
    ASSERT_THAT(pose.point("LeftHand"), is_at(wanted, 0.001 * arm_length)) << time_s;
    ASSERT_LT(distance(pose.point("LeftLowerArm"), clip.at(time_s + 0.002).point("LeftLowerArm")),
              0.03);
  }
  expect_settled();
}

TEST_F(Reach, SaysWhatWasFoundWhereThereIsNoLimb) {
  expect_refused(scene, reach("joints: [RightUpperArm, LeftLowerArm]"),
                 {"ancestor of 'LeftLowerArm'", "'RightUpperArm'", "'LeftUpperArm'"});
  expect_refused(scene, reach("joints: [LeftLowerArm, LeftUpperArm]"), {"ancestor"});
  expect_refused(scene, rule("reach", "Hips", "T"), {"two ancestors", "'Body'"});
  expect_refused(scene, rule("reach", "LeftHand", "{direction: +y}"), {"no place to reach"});
  expect_refused(scene, rule("reach", "LeftHand", "{point: [0, 1, 0]}", "end: target"),
                 {"one node"});
  expect_refused(scene, reach("pole: LeftLowerArm"), {"carries the target or the pole"});
  scene.node("LeftHand")["translation"] = {0, 0, 0};
  expect_refused(scene, reach(), {"from 'LeftLowerArm' to 'LeftHand' has no length"});
}

}  // namespace
}  // namespace gltfaim::test
