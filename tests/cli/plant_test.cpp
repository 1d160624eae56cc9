#include "cli.hpp"
#include "support/rig.hpp"

namespace gltfaim::test {
namespace {

constexpr double leg_length = 0.8;

struct Plant : Cli {
  static std::string plant(const std::string& keys = "") {
    return rule("plant", "{bone: [leftFoot, rightFoot]}", "'Ground*'", keys);
  }
  void put(const char* node, const Vec3& at) {
    scene.node(node)["translation"] = {at.x, at.y, at.z};
  }
  /// The ground rises to the character's left, and is 2 high under its middle.
  void add_slope() {
    scene.add({.name = "Ground", .at = 2.0 * y_axis, .rotation = rz(20), .mesh = square(10)});
  }
  static double slope_height(double x) { return 2 + x * std::tan(glm::radians(20.0)); }
  [[nodiscard]] Vec3 sole_normal(const Pose& pose, const char* foot) const {
    return pose.direction(foot, conjugate(Trs::of(input.world(foot)).rotation) * y_axis);
  }

  Asset scene = humanoid({.seed = 13});
  const Pose input{scene};
};

TEST_F(Plant, KeepsEachFootAsHighOverTheGroundAsItWasOverTheFloor) {
  add_slope();
  const Pose pose = solve(scene, plant("expect: 2"));
  EXPECT_THAT(last, has_no_warning());
  EXPECT_THAT(pose.point("LeftFoot"), is_at({0.1, slope_height(0.1) + 0.1, 0}));
  EXPECT_THAT(pose.point("RightFoot"), is_at({-0.1, slope_height(-0.1) + 0.1, 0}));
  EXPECT_THAT(pose.point("Hips"), is_at({0, slope_height(-0.1) + 1, 0}));
  EXPECT_GT(pose.point("LeftLowerLeg").z, 0.1);
  EXPECT_THAT(sole_normal(pose, "LeftFoot"), is_along(rz(20) * y_axis));
  for (const char* node : {"Body", "Spine", "LeftUpperLeg", "LeftLowerLeg", "LeftFoot"}) {
    EXPECT_EQ(pose.local(node).translation, input.local(node).translation) << node;
  }
}

TEST_F(Plant, LeavesACharacterOnFlatGroundAsItIs) {
  scene.add({.name = "Ground", .mesh = square(10)});
  apply(scene, plant());
  EXPECT_TRUE(untouched());
}

TEST_F(Plant, TheFloorIsUnderTheSkeletonsParentUnlessItIsGiven) {
  add_slope();
  put("Body", {0, 7, 0});
  EXPECT_NEAR(solve(scene, plant()).point("LeftFoot").y, slope_height(0.1) + 0.1, 1e-5);
  EXPECT_NEAR(solve(scene, plant("floor: 6.5")).point("LeftFoot").y, slope_height(0.1) + 0.6, 1e-5);
  put("Hips", {0, 0, 0});
  EXPECT_THAT(attempt(scene, plant()), warns({"far below the floor", "'Body'", "'floor'"}));
}

TEST_F(Plant, TiltsALiftedSoleLess) {
  add_slope();
  scene.add_channel({.node = "Hips", .times = {0, 1}, .values = {0, 1, 0, 0, 1.4, 0}});
  const Clip clip(apply(scene, plant("bake: Clip")));
  const auto tilt_deg = [&](double time_s) {
    return degrees_between(sole_normal(clip.at(time_s), "LeftFoot"), y_axis);
  };
  EXPECT_NEAR(tilt_deg(0), 20, baked_deg);
  EXPECT_NEAR(tilt_deg(0.35), 10, 1);
  EXPECT_NEAR(tilt_deg(1), 0, baked_deg);
}

TEST_F(Plant, ClimbsStairsThatStandOnAFloorButNotABridge) {
  scene.add({.name = "Ground", .mesh = square(10)});
  scene.add({.name = "Ground_Left", .mesh = box({0.09, 0, -1}, {1, 3.2, 1})});
  scene.add({.name = "Ground_Right", .mesh = box({-1, -0.1, -1}, {0.09, 3, 1})});
  scene.add({.name = "Ground_Bridge", .mesh = box({-2, 5.5, -2}, {2, 6, 2})});
  scene.add({.name = "Ground_Roof", .at = 9.0 * y_axis, .mesh = square(10)});
  const Pose pose = solve(scene, plant());
  EXPECT_NEAR(pose.point("LeftFoot").y, 3.3, 1e-5);
  EXPECT_NEAR(pose.point("RightFoot").y, 3.1, 1e-5);
  EXPECT_THAT(sole_normal(pose, "LeftFoot"), is_along(y_axis));
}

TEST_F(Plant, FollowsBumpyGroundThroughAClipWithoutAPop) {
  Random random(2);
  scene.add({.name = "Ground", .scale = {1, 0.3, 1}, .mesh = random.terrain(8, 4)});
  scene.add_channel({.node = "Body", .times = {0, 3}, .values = {-1, 0, -3, 1.5, 0, 3}});
  const Clip flat_walk(scene);
  const Clip clip(apply(scene, plant("bake: Clip")));
  EXPECT_THAT(last, has_no_warning());
  const std::vector<Triangle> ground = triangles(scene, Pose(scene), "Ground");
  for (const double time_s : clip.probe_times(700)) {
    const Vec3 foot = flat_walk.at(time_s).point("LeftFoot");
    const double height = cast_ray(ground, foot + 50.0 * y_axis, -y_axis).value().point.y;
    const Pose pose = clip.at(time_s);
    ASSERT_THAT(pose.point("LeftFoot"), is_at(foot + height * y_axis, 0.001 * leg_length))
        << time_s;
    ASSERT_LT(degrees_between(sole_normal(pose, "LeftFoot"),
                              sole_normal(clip.at(time_s + 0.002), "LeftFoot")),
              3);
  }
}

TEST_F(Plant, MovesAFigureThatHasNoSkeletonByTheNodeThatHoldsItsLegs) {
  add_slope();
  scene.json.erase("skins");
  scene.node("Skin").erase("skin");
  const Pose pose = solve(scene, rule("plant", "'*Foot'", "Ground"));
  EXPECT_THAT(pose.point("Hips"), is_at({0, slope_height(-0.1) + 1, 0}));
  EXPECT_NEAR(pose.point("LeftFoot").y, slope_height(0.1) + 0.1, 1e-5);
}

TEST_F(Plant, SaysWhyItCannot) {
  scene.add({.name = "Ground", .at = {50, 0, 0}, .mesh = square(10)});
  expect_refused(scene, plant(), {"cannot plant 'LeftFoot'", "no surface"});
  expect_refused(scene, rule("plant", "LeftFoot", "{point: [0, 0, 0]}"), {"need a surface"});
  expect_refused(scene, rule("plant", "[LeftFoot, LeftToes]", "Ground"), {"both on the leg"});

  // Rigs with inverse kinematics often export the foot as a child of the root.
  scene.node("Hips")["children"].push_back(scene.node("LeftLowerLeg")["children"][0]);
  scene.node("LeftLowerLeg").erase("children");
  expect_refused(scene, plant(), {"'LeftFoot' is not below its leg", "its parent is 'Hips'"});
}

}  // namespace
}  // namespace gltfaim::test
