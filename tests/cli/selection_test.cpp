#include "cli/cli.hpp"

namespace gltfaim::test {
namespace {

Asset room() {
  Asset scene{{.name = "Root"},
              {.name = "L", .parent = "Root"},
              {.name = "Lamp", .parent = "L", .carries = Carries::spot},
              {.name = "Shade", .parent = "L", .mesh = square(1)},
              {.name = "R", .parent = "Root"},
              {.name = "Lamp", .parent = "R", .carries = Carries::point},
              {.name = "Arm", .parent = "R"},
              {.name = "Lamp_01",
               .parent = "Arm",
               .mesh = square(1),
               .extras = R"({"role": "prop", "size": 2})"},
              {.name = "Lamp_2", .extras = R"({"role": "hero"})"},
              {.name = "Cam", .carries = Carries::camera},
              {.name = "Sun", .carries = Carries::directional}};
  scene.json["skins"][0]["joints"] = {scene.add({.name = "Bone"})};
  scene.json["scenes"][1] = {{"name", "Props"}, {"nodes", {Ref("Lamp_2").in(scene.json["nodes"])}}};
  return scene;
}

struct Selection : Cli {
  void expect_sources(const Asset& scene, const std::vector<std::pair<std::string, Words>>& cases) {
    for (const auto& [selector, expected] : cases) {
      ASSERT_THAT(attempt(scene, rule("look-at", selector, "{point: [9, 1, 2]}")), exits(0))
          << selector;
      Words names;
      const Json nodes = report()["nodes"];
      for (const Json& node : nodes) names.push_back(node["name"]);
      EXPECT_THAT(names, testing::UnorderedElementsAreArray(expected)) << selector;
    }
  }
};

TEST_F(Selection, MatchesNamesByGlobAndRegex) {
  expect_sources(room(), {{"Shade", {"Shade"}},
                          {"'Lamp_*'", {"Lamp_01", "Lamp_2"}},
                          {"'Lamp_\?\?'", {"Lamp_01"}},
                          {"'*am'", {"Cam"}},
                          {"{name: Lamp}", {"Lamp", "Lamp"}},
                          {"{regex: 'p_\\d'}", {"Lamp_01", "Lamp_2"}},
                          {"{regex: '^S'}", {"Shade", "Sun"}},
                          {"{index: 3}", {"Shade"}}});
}

TEST_F(Selection, MatchesTheEndOfAPathOrAllOfIt) {
  expect_sources(room(), {{"Arm/Lamp_01", {"Lamp_01"}},
                          {"'R/*'", {"Lamp", "Arm"}},
                          {"'/Lamp*'", {"Lamp_2"}},
                          {"'/Root/*/Lamp*'", {"Lamp", "Lamp"}},
                          {"'/Root/**/Lamp*'", {"Lamp", "Lamp", "Lamp_01"}},
                          {"{path: L/Shade}", {"Shade"}}});
  expect_refused(room(), rule("look-at", "/L/Shade", "{point: [9, 1, 2]}"));
}

TEST_F(Selection, MatchesKinds) {
  expect_sources(room(), {{"{kind: camera}", {"Cam"}},
                          {"{kind: light}", {"Lamp", "Lamp", "Sun"}},
                          {"{kind: spot}", {"Lamp"}},
                          {"{kind: directional}", {"Sun"}},
                          {"{kind: mesh}", {"Shade", "Lamp_01"}},
                          {"{kind: joint}", {"Bone"}},
                          {"{kind: empty, under: R}", {"Arm"}},
                          {"{kind: [camera, joint]}", {"Cam", "Bone"}}});
}

TEST_F(Selection, IntersectsKeysAndUnitesLists) {
  expect_sources(room(), {{"{extras: {role: prop}}", {"Lamp_01"}},
                          {"{extras: {size: 2}}", {"Lamp_01"}},
                          {"{under: R}", {"Lamp", "Arm", "Lamp_01"}},
                          {"{scene: 1}", {"Lamp_2"}},
                          {"{scene: Props}", {"Lamp_2"}},
                          {"{regex: Lamp, not: {kind: light}}", {"Lamp_01", "Lamp_2"}},
                          {"{kind: mesh, not: 'Sh*'}", {"Lamp_01"}},
                          {"[Cam, 'S*', {index: 3}]", {"Cam", "Shade", "Sun"}}});
}

TEST_F(Selection, TakesNamesAsTyped) {
  Asset scene;
  for (const char* name :
       {"007", "7", "no", "null", "1.10", "1.1", "a*", "ab", "in/out", "Säule", "x.y", "x-y"}) {
    scene.add({.name = name});
  }
  expect_sources(scene, {{"007", {"007"}},
                         {"no", {"no"}},
                         {"null", {"null"}},
                         {"1.10", {"1.10"}},
                         {"'a*'", {"a*"}},
                         {"{name: 'a*'}", {"a*"}},
                         {"in/out", {"in/out"}},
                         {"'S?ule'", {"Säule"}},
                         {"'x.*'", {"x.y"}}});
}

TEST_F(Selection, ListsBothPathsOfADuplicateName) {
  const Asset scene{{.name = "A"},
                    {.name = "L"},
                    {.name = "Lamp", .parent = "L", .at = -x_axis},
                    {.name = "R"},
                    {.name = "Lamp", .parent = "R", .at = x_axis}};
  expect_refused(scene, rule("look-at", "A", "Lamp"), {"L/Lamp", "2", "R/Lamp", "4"});
  expect_refused(scene, rule("look-at", "Lamp", "A"), {"L/Lamp", "R/Lamp"});
  EXPECT_THAT(solve(scene, rule("look-at", "A", "L/Lamp")).rotation("A"), is_turn(ry(-90)));
}

TEST_F(Selection, SuggestsTheNameThatAViewerShortened) {
  const Asset scene{{.name = "Spot.001"}, {.name = "Spot.002"}, {.name = "T", .at = x_axis}};
  expect_refused(scene, rule("look-at", "Spot001", "T"), {"did you mean 'Spot.001'?"});
}

TEST_F(Selection, PairsEachSourceWithItsOwnTarget) {
  const Asset scene{{.name = "Spot_a1", .extras = R"({"aim": "Art_a1"})"},
                    {.name = "Spot_*2", .extras = R"({"aim": "Art_*2"})"},
                    {.name = "Art_a1", .at = x_axis},
                    {.name = "Art_*2", .at = -x_axis},
                    {.name = "Art_b2", .at = y_axis},
                    {.name = "Spot_a1.Target", .at = x_axis},
                    {.name = "Spot_*2.Target", .at = -x_axis}};
  for (const auto& [source, target] : std::vector<std::pair<std::string, std::string>>{
           {"{regex: '^Spot_(..)$'}", "'Art_${1}'"},
           {"{regex: '^Spot_(..)$'}", "'A*_${1}'"},
           {"{regex: '^Spot_(..)$'}", "{regex: '^Art_${1}$'}"},
           {"{regex: '^Spot_(.)(.)$'}", "{name: 'Art_${1}${2}'}"},
           {"'Spot_\?\?'", "'Art_${1}${2}'"},
           {"'Spot_\?\?'", "'${name}.Target'"},
           {"'Spot_\?\?'", "'${extras.aim}'"}}) {
    const Pose after = solve(scene, rule("look-at", source, target));
    EXPECT_THAT(after.rotation(0), is_turn(ry(90))) << target;
    EXPECT_THAT(after.rotation(1), is_turn(ry(-90))) << target;
  }
  expect_refused(scene, rule("look-at", "Spot_a1", "'${extras.nothing}'"), {"nothing"});
  expect_refused(scene, rule("look-at", "Spot_a1", "'Art_${1}'"), {"rules.yaml:1:"});
}

TEST_F(Selection, WarnsWhenAMisspeltNameLeavesNothingOut) {
  const Asset scene{{.name = "Hero"}, {.name = "T", .at = x_axis}};
  EXPECT_THAT(attempt(scene, rule("look-at", "{not: Heor}", "T")), warns({"Heor", "'Hero'"}));
}

TEST_F(Selection, NeedsPickForSeveralTargets) {
  const Asset scene{
      {.name = "A"}, {.name = "T1", .at = {4, 0, 0}}, {.name = "T2", .at = {0, 0, -2}}};
  expect_refused(scene, rule("look-at", "A", "'T*'"), {"pick"});
  EXPECT_THAT(solve(scene, rule("look-at", "A", "'T*'", "pick: nearest")).direction("A"),
              is_along(-z_axis));
  EXPECT_THAT(solve(scene, rule("look-at", "A", "'T*'", "pick: average")).direction("A"),
              is_along({2, 0, -1}));
}

TEST_F(Selection, PicksTheNearestOtherNodeAsBruteForceDoes) {
  Random random(21);
  Asset scene;
  std::vector<Vec3> places;
  while (places.size() < 300)
    scene.add({.name = "Bird", .at = places.emplace_back(random.point(50))});
  const Pose after = solve(scene, rule("look-at", "'B*'", "'B*'", "pick: nearest"));
  for (std::size_t i = 0; i < places.size(); ++i) {
    const Vec3 closest = std::ranges::min(places, {}, [&](const Vec3& other) {
      return other == places[i] ? HUGE_VAL : glm::distance(other, places[i]);
    });
    EXPECT_THAT(after.direction(i), is_along(closest - places[i]));
  }
}

TEST_F(Selection, DropsTheTargetFromAPatternOfSources) {
  EXPECT_THAT(solve(aiming(x_axis), rule("look-at", "'*'", "T")).rotation("A"), is_turn(ry(90)));
  EXPECT_TRUE(differ_only_in_turn(read("scene.glb"), read("out.glb"), 0));
  expect_refused(aiming(x_axis), rule("look-at", "T", "T"));
}

TEST_F(Selection, CountsSourcesAgainstExpect) {
  const auto expecting = [](const char* source, const char* keys) {
    return rule("look-at", source, "{point: [9, 1, 2]}", keys);
  };
  EXPECT_THAT(attempt(room(), expecting("'Lamp_*'", "expect: 2")), exits(0));
  expect_refused(room(), expecting("'Lamp_*'", "expect: 1"), {"expect"});
  expect_refused(room(), expecting("'Lamp_*'", "expect: 3"), {"expect"});
  expect_refused(room(), expecting("'Ghost*'", ""), {"Ghost*"});
  EXPECT_THAT(attempt(room(), expecting("'Ghost*'", "expect: any")), has_no_warning());
  EXPECT_TRUE(untouched());
}

TEST_F(Selection, AppliesARuleOnlyToTheFilesThatItNames) {
  for (const char* file : {"in/day/a.glb", "in/night/a.glb", "in/other.glb"})
    aiming(x_axis).save(dir / file);
  write("rules.yaml", look_at("files: '**/day/*.glb'") +
                          look_at("files: 'in/night/*', forward: -z") +
                          rule("look-at", "Ghost", "T", "files: '*.vrm'"));
  ASSERT_THAT(run("apply in -r rules.yaml --out-dir out"), exits(0));
  EXPECT_THAT(Pose(load("out/day/a.glb")).rotation("A"), is_turn(ry(90)));
  EXPECT_THAT(Pose(load("out/night/a.glb")).rotation("A"), is_turn(ry(-90)));
  EXPECT_EQ(read("out/other.glb"), read("in/other.glb"));
}

}  // namespace
}  // namespace gltfaim::test
