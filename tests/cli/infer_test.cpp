#include "cli.hpp"

namespace gltfaim::test {
namespace {

struct Infer : Cli {
  /// Infers guard.yaml, which the scene must obey.
  std::string infer(const Asset& scene) {
    scene.save(dir / "scene.glb");
    EXPECT_THAT(run("infer scene.glb -o guard.yaml"), exits(0));
    EXPECT_THAT(run("check scene.glb -r guard.yaml --strict"), exits(0)) << read("guard.yaml");
    return read("guard.yaml");
  }

  int check_after(Asset scene, const std::string& node, const Vec3& move, const Quat& turn) {
    const Trs local = Pose(scene).local(node);
    scene.node(node)["translation"] = flat({local.translation + move});
    scene.node(node)["rotation"] = flat_turns({turn * local.rotation});
    scene.save(dir / "edited.glb");
    return run("check edited.glb -r guard.yaml --strict").status;
  }
};

Asset furnished_room() {
  return {
      {.name = "Floor", .mesh = square(10)},
      {.name = "Table", .at = {2, 0, 0}, .rotation = ry(20), .mesh = box({-1, 0, -1}, Vec3(1))},
      {.name = "Cup", .parent = "Table", .at = {0.2, 1.1, 0}, .mesh = box(Vec3(-0.1), Vec3(0.1))},
      {.name = "Crate",
       .at = {-3, 0, 1},
       .rotation = rx(-90),
       .scale = {1, 2, 3},
       .mesh = box({-0.2, -0.2, 0}, Vec3(0.2))},
      {.name = "Balloon", .at = {-5, 3, -5}, .mesh = box(Vec3(-0.3), Vec3(0.3))},
      {.name = "Camera",
       .at = {2.3, 2, 5},
       .rotation = rx(-20) * rz(5),
       .carries = Carries::camera},
      {.name = "Spot", .at = {-6, 4, 2}, .rotation = rx(-90), .carries = Carries::spot},
      {.name = "Sun",
       .at = {0, 9, 0},
       .rotation = ry(25) * rx(40),
       .carries = Carries::directional},
      {.name = "Bulb", .at = {0, 3, 0}, .carries = Carries::point}};
}

TEST_F(Infer, NamesWhatEachPointsAtAndStandsOn) {
  const std::string rules = infer(furnished_room());
  for (const char* pair : {"Camera, target: Table", "Spot, target: Floor", "Sun, target: { point",
                           "Table, target: Floor", "Cup, target: Table", "Crate, target: Floor"}) {
    EXPECT_THAT(rules, HasSubstr(pair));
  }
  for (const char* source : {"source: Floor", "Balloon", "Bulb", "No rule"}) {
    EXPECT_THAT(rules, Not(HasSubstr(source)));
  }
  EXPECT_EQ(run("infer scene.glb").out, rules);
  run("apply scene.glb -r guard.yaml -o out.glb");
  EXPECT_TRUE(untouched());
}

TEST_F(Infer, TheCheckFailsOnceANodeOrWhatItDependsOnMovesOrTurns) {
  const Asset scene = furnished_room();
  infer(scene);
  for (const char* node : {"Floor", "Table", "Cup", "Crate", "Camera", "Sun"}) {
    for (const Vec3& axis : {x_axis, y_axis, z_axis}) {
      SCOPED_TRACE(fmt::format("{} and {}", node, yaml(axis)));
      EXPECT_EQ(check_after(scene, node, 0.05 * axis, no_turn), 1);
      EXPECT_EQ(check_after(scene, node, Vec3(0), glm::angleAxis(0.02, axis)), 1);
    }
  }
  EXPECT_EQ(check_after(scene, "Balloon", x_axis, ry(30)), 0);
}

TEST_F(Infer, PrefersTheEmptyThatALightWasAimedAt) {
  Asset scene = furnished_room();
  scene.add({.name = "Focus", .at = {-6, 1, 2}});
  EXPECT_THAT(infer(scene), HasSubstr("source: Spot, target: Focus, mode: look-at"));
  EXPECT_EQ(check_after(scene, "Focus", x_axis, no_turn), 1);
}

TEST_F(Infer, AnyNameStaysText) {
  for (const char* name :
       {"", "Table", "a: b, #c", "*", "${1}", "null", "two\nlines", "a/b", "床"}) {
    Asset scene = furnished_room();
    scene.node("Floor")["name"] = name;
    EXPECT_THAT(infer(scene),
                testing::AllOf(HasSubstr("Crate, target"), Not(HasSubstr("No rule"))));
  }
}

TEST_F(Infer, CopesWithClipsEmptyScenesAndNodesThatNoRuleCanHold) {
  Asset scene = furnished_room();
  scene.add_channel({.node = "Table", .times = {0, 1}, .values = {0, 0, 0, 1, 0, 0}});
  scene.node("Camera")["scale"] = {0, 0, 1};
  EXPECT_THAT(infer(scene), HasSubstr("Table, target: Floor"));
  EXPECT_THAT(infer({{.name = "Alone"}}), HasSubstr("rules: []"));
}

TEST_F(Infer, ReplacesNoScene) {
  furnished_room().save(dir / "scene.glb");
  EXPECT_THAT(run("infer scene.glb -o scene.glb"), exits(2, {".yaml"}));
  EXPECT_THAT(run("infer missing.glb -o guard.yaml"), exits(2, {"missing.glb"}));
  EXPECT_THAT(files_in("."), ElementsAre("scene.glb"));
}

}  // namespace
}  // namespace gltfaim::test
