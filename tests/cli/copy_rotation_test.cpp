#include "cli/clips.hpp"

namespace gltfaim::test {
namespace {

using CopyRotation = Cli;

std::string copying(const std::string& keys = "") { return rule("copy-rotation", "A", "T", keys); }

TEST_F(CopyRotation, MatchesZExactlyAndYAsNearlyAsItCanUnderAnyAncestors) {
  Random random(61);
  for (int trial = 0; trial < 8; ++trial) {
    Asset scene;
    random.add_nested(scene, "A");
    random.add_nested(scene, "T");
    const Pose pose = solve(scene, copying());
    const Vec3 z = pose.direction("T");
    EXPECT_THAT(pose.direction("A"), is_along(z));
    EXPECT_THAT(across(z, pose.direction("A", y_axis)),
                is_along(across(z, pose.direction("T", y_axis))));
    expect_settled();
  }
}

TEST_F(CopyRotation, TakesAWeightAndALimit) {
  const Asset scene{{.name = "A"}, {.name = "T", .rotation = ry(80)}};
  EXPECT_THAT(solve(scene, copying("weight: 0.25")).rotation("A"), is_turn(ry(20)));
  EXPECT_THAT(solve(scene, copying("limit: 30")).rotation("A"), is_turn(ry(30)));
}

TEST_F(CopyRotation, FollowsATumblingTargetWithinTheBound) {
  Random random(62);
  const Asset scene = animated(
      aiming(x_axis, {}, Node{}),
      {wander(random, "T", "rotation", "CUBICSPLINE"), wander(random, "P", "rotation", "LINEAR")});
  const auto error_deg = [](const Pose& pose) {
    return degrees_between(pose.rotation("P") * pose.rotation("A"), pose.rotation("T"));
  };
  EXPECT_LE(worst(Clip(apply(scene, copying("bake: all"))), error_deg), baked_deg);
  expect_settled();
}

TEST_F(CopyRotation, DrivesATrainOfGearsThroughFullTurns) {
  const Asset scene = animated(
      {{.name = "Last"}, {.name = "A", .rotation = rz(10)}, {.name = "T", .rotation = rx(30)}},
      {keyed_turns("T", 4, [](double time_s) { return rx(30) * ry(250 * time_s); }),
       spin("A", 0, 90)});
  const Clip clip(
      apply(scene, rule("copy-rotation", "Last", "A", "hinge: +x, ratio: 3, bake: all") +
                       copying("hinge: +x, target-hinge: +y, ratio: -0.4, bake: all")));
  const auto error_deg = [&](const char* gear, const Quat& rest, double deg_per_s) {
    return worst_between(0, 4, [&](double time_s) {
      return degrees_between(clip.at(time_s).rotation(gear), rest * rx(deg_per_s * time_s));
    });
  };
  EXPECT_LE(error_deg("A", rz(10), -100), baked_deg);
  EXPECT_LE(error_deg("Last", no_turn, -300), 4 * baked_deg);
  EXPECT_THAT(last, has_no_warning());
  expect_settled();
}

TEST_F(CopyRotation, HoldsAGearStillUntilItsDriverStepsLateInAClip) {
  const Channel steps{.node = "T",
                      .path = "rotation",
                      .times = {0, 50.3, 100.7, 101},
                      .values = flat_turns({rx(0), rx(20), rx(40), rx(40)}),
                      .interpolation = "STEP"};
  const Clip clip(apply(animated({{.name = "A"}, {.name = "T"}}, {steps}),
                        copying("hinge: +x, ratio: 2, bake: all")));
  for (const double time_s : {25.0, 50.29, 50.31, 75.0, 100.69, 100.71}) {
    const Pose pose = clip.at(time_s);
    EXPECT_THAT(pose.rotation("A"), is_turn(pose.rotation("T") * pose.rotation("T"), baked_deg))
        << time_s;
  }
}

TEST_F(CopyRotation, DrivesATwistBoneFromTheHandBelowIt) {
  const Asset scene =
      animated({{.name = "Twist"}, {.name = "Hand", .parent = "Twist", .at = y_axis}},
               {spin("Hand", 0, 100)});
  const Clip clip(
      apply(scene, rule("copy-rotation", "Twist", "Hand", "hinge: +y, ratio: 0.5, bake: all")));
  EXPECT_THAT(clip.at(4).rotation("Twist"), is_turn(ry(50), baked_deg));
}

TEST_F(CopyRotation, RefusesDrivesInACycleAndTargetsWithNoAxes) {
  const Asset scene = animated(aiming(x_axis), {spin("T", 0, 90)});
  expect_refused(
      scene,
      copying("hinge: +y, bake: all") + rule("copy-rotation", "T", "A", "hinge: +y, bake: all"),
      {"cycle", "'A'", "'T'"});
  expect_refused(scene, rule("copy-rotation", "A", "{point: [1, 0, 0]}"), {"a node"});
}

}  // namespace
}  // namespace gltfaim::test
