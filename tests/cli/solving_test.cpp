#include "cli/cli.hpp"

namespace gltfaim::test {
namespace {

using Order = Cli;

TEST_F(Order, SolvesANodeAfterAllThatMovesItOrItsTarget) {
  const Asset scene{{.name = "Base"},
                    {.name = "Head", .parent = "Base", .at = {0, 1, 2}},
                    {.name = "Watcher", .at = {5, 5, 5}},
                    {.name = "T", .at = {-9, 0, 3}}};
  Words rules{rule("look-at", "Base", "T"), rule("look-at", "Head", "T"),
              rule("look-at", "Watcher", "Head")};
  do {
    const Pose after = solve(scene, rules[0] + rules[1] + rules[2]);
    EXPECT_LT(after.miss_deg("Base", "T"), exact_deg);
    EXPECT_LT(after.miss_deg("Head", "T"), exact_deg);
    EXPECT_LT(after.miss_deg("Watcher", "Head"), exact_deg);
  } while (std::ranges::next_permutation(rules).found);
  expect_settled();
}

TEST_F(Order, SolvesAParentBeforeItsChildWithinOneRule) {
  Asset scene{{.name = "Link2", .at = z_axis}, {.name = "Link1"}, {.name = "T", .at = {4, 3, 0}}};
  scene.node("Link1")["children"] = {0};
  scene.json["scenes"][0]["nodes"] = {1, 2};
  EXPECT_LT(solve(scene, rule("look-at", "'Link*'", "T")).miss_deg("Link2", "T"), exact_deg);
}

TEST_F(Order, SeatsAPropOnGroundThatALaterRuleTiltsAndThenAimsAtIt) {
  const Asset scene{{.name = "Lamp", .at = {0, 0, 9}},
                    {.name = "A", .at = {1, 5, 0}},
                    {.name = "T", .mesh = square(4)}};
  const Pose after = solve(scene, rule("look-at", "Lamp", "A") +
                                      align_normal("target-normal: below, contact: true") +
                                      rule("align-normal", "T", "{direction: [-1, 1, 0]}"));
  EXPECT_THAT(after.point("A"), is_at({1, 1, 0}));
  EXPECT_LT(after.miss_deg("Lamp", "A"), exact_deg);
}

TEST_F(Order, AppliesSeveralRulesOnOneNodeInFileOrder) {
  const std::string halfway_back = rule("look-at", "A", "{direction: [0, 0, 1]}", "weight: 0.5");
  EXPECT_THAT(solve(aiming(x_axis), look_at() + halfway_back).rotation("A"), is_turn(ry(45)));
  expect_settled();
  EXPECT_THAT(solve(aiming(x_axis), halfway_back + look_at()).rotation("A"), is_turn(ry(90)));
}

TEST_F(Order, AimsATwoPartTurretThroughItsMuzzle) {
  const Asset scene{{.name = "Turret"},
                    {.name = "Barrel", .parent = "Turret", .at = {0.5, 1, 0}},
                    {.name = "Muzzle", .parent = "Barrel", .at = {0, 0.2, 2}},
                    {.name = "T", .at = {-7, 5, 3}}};
  const Pose after =
      solve(scene, rule("look-at", "Barrel", "T", "hinge: +x, eye: {node: Muzzle}") +
                       rule("look-at", "Turret", "T", "hinge: +y, eye: {node: Muzzle}"));
  EXPECT_LT(after.miss_deg("Muzzle", "T"), exact_deg);
}

TEST_F(Order, LetsTwoNodesFaceEachOther) {
  const Pose after = solve(aiming({1, 2, 3}), look_at() + rule("look-at", "T", "A"));
  EXPECT_LT(after.miss_deg("A", "T"), exact_deg);
  EXPECT_LT(after.miss_deg("T", "A"), exact_deg);
}

TEST_F(Order, TakesTheCentreOfAnEmptyNodeForItsOrigin) {
  const Pose after =
      solve(aiming({1, 2, 3}), look_at("at: center") + rule("look-at", "T", "A", "at: top"));
  EXPECT_LT(after.miss_deg("A", "T"), exact_deg);
  EXPECT_LT(after.miss_deg("T", "A"), exact_deg);
}

TEST_F(Order, KeepsAnotherRulesSourcesInATargetsGeometry) {
  const Asset tank{{.name = "A", .at = {0, 3, -3}},
                   {.name = "T", .mesh = square(1)},
                   {.name = "Turret", .parent = "T", .mesh = box({-1, 0, -1}, {1, 3, 1})}};
  const Pose after = solve(tank, look_at("at: top") + rule("align-normal", "Turret", "T"));
  EXPECT_THAT(after.direction("A"), is_along(z_axis));
}

TEST_F(Order, SpellsOutACycle) {
  const Words names{"Rock", "Paper", "Scissors"};
  Asset scene;
  std::string rules;
  for (std::size_t i = 0; i < names.size(); ++i) {
    scene.add({.name = names[i], .at = {5 * i, 0, 0}});
    scene.add({.name = fmt::format("Tip{}", i), .parent = names[i], .at = z_axis});
    rules += rule("look-at", names[i], fmt::format("Tip{}", (i + 1) % names.size()));
  }
  expect_refused(scene, rules, names);
}

struct Miss : Cli {
  /// An error by default; under `on-miss: skip`, a warning that leaves the node as it was.
  void expect_miss(const Asset& scene, const std::string& rules, const Words& words = {}) {
    expect_refused(scene, rules, words);
    ASSERT_THAT(attempt(scene, "defaults: {on-miss: skip}\nrules:\n" + rules), warns(words));
    EXPECT_TRUE(untouched());
    EXPECT_EQ(report()["nodes"][0]["status"], "skipped");
  }
};

TEST_F(Miss, ASourceOnTopOfItsTarget) {
  expect_miss(aiming({1, 2, 3}, {.at = {1, 2, 3}}), look_at());
  expect_miss(aiming(Vec3{0}), turn_toward("speed: 30"));
}

TEST_F(Miss, ATargetThatTheSourceCarries) {
  const Asset scene{{.name = "A"}, {.name = "T", .parent = "A", .at = x_axis, .rotation = rx(30)}};
  expect_miss(scene, look_at());
  expect_miss(scene, align_normal());
}

TEST_F(Miss, AZeroScaleOnTheWayUp) {
  expect_miss(aiming(x_axis, {}, Node{.scale = {1, 0, 1}}), look_at());
  expect_miss(aiming(x_axis, {.scale = Vec3{0}}), look_at());
  expect_miss(aiming(x_axis, {}, Node{.scale = Vec3{0}}), align_normal());
}

TEST_F(Miss, NoSurfaceWhereOneIsNeeded) {
  const Asset beside{{.name = "A", .at = {9, 1, 0}}, {.name = "T", .mesh = square(1)}};
  expect_miss(beside, align_normal("target-normal: below"));
  expect_miss(aiming(x_axis), align_normal("target-normal: nearest"));
}

TEST_F(Miss, ATargetThatAnOffsetEyeCannotReach) {
  expect_miss(aiming(z_axis), look_at("eye: [2, 0, 0]"));
}

TEST_F(Miss, AHingeAlongTheLineOfSight) { expect_miss(aiming(y_axis), look_at("hinge: +y")); }

TEST_F(Miss, TheRootOfAGodotScene) {
  Asset scene{{.name = "A"}};
  scene.json["extensionsUsed"] = {"GODOT_single_root"};
  expect_miss(scene, rule("look-at", "A", "{point: [1, 0, 0]}"));
}

TEST_F(Miss, ASkinnedMeshNamesItsSkeletonsRoot) {
  Asset scene = aiming(x_axis, {.mesh = square(1)});
  const std::size_t hips = scene.add({.name = "Hips"});
  scene.json["skins"][0]["joints"] = {scene.add({.name = "Spine", .parent = hips}), hips};
  scene.node("A")["skin"] = 0;
  expect_miss(scene, look_at(), {"Hips"});
}

TEST_F(Miss, SkippingOneSourceStillTurnsTheOthers) {
  const Asset scene{{.name = "S1", .at = x_axis}, {.name = "S2"}, {.name = "T", .at = x_axis}};
  EXPECT_THAT(solve(scene, rule("look-at", "'S*'", "T", "on-miss: skip")).rotation("S2"),
              is_turn(ry(90)));
  EXPECT_THAT(last, warns({"S1"}));
}

TEST_F(Miss, ThousandsOfLikeWarningsFoldIntoAFewLines) {
  Asset scene{{.name = "T"}};
  for (int i = 0; i < 3000; ++i) scene.add({.name = fmt::format("S{}", i)});
  ASSERT_THAT(attempt(scene, rule("look-at", "'S*'", "T", "on-miss: skip")), warns());
  EXPECT_LT(std::ranges::count(last.err, '\n'), 50);
}

}  // namespace
}  // namespace gltfaim::test
