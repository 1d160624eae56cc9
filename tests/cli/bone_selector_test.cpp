#include "cli.hpp"
#include "support/rig.hpp"

namespace gltfaim::test {
namespace {

/// The scene has a humanoid, a snowman with only hips and a head, a flag, and the target T.
struct BoneSelector : Cli {
  BoneSelector() {
    scene.add({.name = "T", .at = {4, 1, 4}});
    const std::size_t hips =
        scene.add({.name = "pelvis", .parent = scene.add({.name = "Snowman"})});
    add_skin(scene, {hips, scene.add({.name = "skull", .parent = hips, .at = y_axis})}, {});
    add_skin(scene, {scene.add({.name = "Flag"})}, {});
  }

  Asset scene = humanoid();
};

TEST_F(BoneSelector, TakesTheRoleInEachSkeletonThatIsACharacter) {
  const Pose pose = solve(scene, rule("look-at", "{bone: head}", "T", "expect: 2"));
  EXPECT_LT(pose.miss_deg("Head", "T"), exact_deg);
  EXPECT_LT(pose.miss_deg("skull", "T"), exact_deg);
}

TEST_F(BoneSelector, NamesTheSkeletonThatLacksTheRoleAndWhatItHas) {
  expect_refused(scene, rule("look-at", "{bone: leftHand}", "T"),
                 {"no 'leftHand' bone", "Snowman/pelvis", "it has hips, head", "'under'"});
  const Pose pose =
      solve(scene, rule("look-at", "{bone: [leftHand, right-hand], under: Body}", "T"));
  EXPECT_LT(pose.miss_deg("LeftHand", "T"), exact_deg);
  EXPECT_LT(pose.miss_deg("RightHand", "T"), exact_deg);
}

TEST_F(BoneSelector, RefusesAnUnknownRoleAndASceneWithNoSkeleton) {
  expect_refused(scene, rule("look-at", "{bone: leftHnad}", "T"), {"leftHand"});
  expect_refused(aiming(x_axis), rule("look-at", "{bone: head}", "T"), {"no skeleton"});
  EXPECT_THAT(attempt(aiming(x_axis), rule("look-at", "{bone: head}", "T", "expect: any")),
              exits(0));
}

}  // namespace
}  // namespace gltfaim::test
