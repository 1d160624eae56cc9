#include "cli.hpp"

namespace gltfaim::test {
namespace {

using testing::ContainsRegex;

struct Explain : Cli {
  std::string explained(const Asset& scene, const std::string& rules) {
    EXPECT_THAT(attempt(scene, rules, "--explain"), exits(0));
    return last.out;
  }
  Json target_of(const std::string& source) {
    const Json nodes = report().at("nodes");
    return nodes[Ref(source).in(nodes)].at("target");
  }
};

Asset two_tiles_and_two_crates() {
  return {{.name = "Tile_Empty"},
          {.name = "Tile_West", .at = {-2, 1, 0}, .mesh = square(2)},
          {.name = "Tile_East", .at = {2, 0, 0}, .mesh = square(2)},
          {.name = "Crate_1", .at = {0.5, 3, 0}},
          {.name = "Crate_2", .at = {-0.5, 3, 0}}};
}

TEST_F(Explain, NamesTheTargetThePointAndTheAxes) {
  const Asset scene{{.name = "Lamp", .carries = Carries::spot},
                    {.name = "Far", .at = {0, 0, 9}},
                    {.name = "Near", .at = {2.5, 0, 0}}};
  const std::string text =
      explained(scene, rule("look-at", "Lamp", "[Far, Near]", "pick: nearest"));
  EXPECT_THAT(text, ContainsRegex("target +'Near', the nearest of 2"));
  EXPECT_THAT(text, HasSubstr("[2.5, 0, 0]"));
  EXPECT_THAT(text, ContainsRegex("forward +-z, .* a light faces"));
  EXPECT_THAT(text, HasSubstr("turns 90°, and is on target"));
  EXPECT_EQ(target_of("Lamp"), "Near");
}

TEST_F(Explain, TakesEachRuleInTurnAndSaysWhatLimitedIt) {
  const std::string text =
      explained(aiming(x_axis), look_at("name: first, limit: 60") + look_at("name: second"));
  EXPECT_THAT(text, ContainsRegex("rule first.*limit +at most 60°.*turns 60°, and ends 30° off "
                                  "target; it is limited.*rule second.*turns 30°"));
}

TEST_F(Explain, GivesTheNormalAndTheSurfaceThatWereFound) {
  const std::string text =
      explained(two_tiles_and_two_crates(),
                rule("align-normal", "'Crate*'", "'Tile*'", "target-normal: below, contact: true"));
  EXPECT_THAT(text, ContainsRegex("'Crate_2'.*'Tile_West'.*the normal .y at .-0.5, 1, 0.*moves 2"));
  EXPECT_EQ(target_of("Crate_1"), "Tile_East");
  EXPECT_EQ(target_of("Crate_2"), "Tile_West");
}

TEST_F(Explain, TellsOfSkippedSourcesAndOfClips) {
  EXPECT_THAT(explained(aiming({0, 0, 0}), look_at("on-miss: skip")),
              HasSubstr("skipped: it is on top of its target"));
  Asset scene = aiming(z_axis);
  scene.add_channel({.clip = "Fly", .node = "T", .times = {0, 1}, .values = {0, 0, 1, 1, 0, 0}});
  EXPECT_THAT(explained(scene, look_at("bake: Fly")),
              ContainsRegex("left as it is.*keys in 'Fly'.*90° at 1 s"));
}

TEST_F(Explain, ChangesNeitherTheSceneNorTheVerdict) {
  attempt(aiming(x_axis), look_at());
  const std::string plain = read("out.glb");
  explained(aiming(x_axis), look_at());
  EXPECT_EQ(read("out.glb"), plain);
  EXPECT_THAT(run("check scene.glb -r rules.yaml --explain"), exits(1));
  EXPECT_THAT(run("check out.glb -r rules.yaml --explain"), exits(0));
  EXPECT_THAT(last.out, HasSubstr("needs no turn"));
}

TEST_F(Explain, AReportHasATargetOnlyWhereOneNodeWasChosen) {
  const Asset scene = two_tiles_and_two_crates();
  attempt(scene, rule("look-at", "Crate_1", "Tile_West") +
                     rule("look-at", "Crate_2", "{point: [1, 2, 3]}") +
                     rule("look-at", "Tile_Empty", "'Crate*'", "pick: average"));
  EXPECT_EQ(target_of("Crate_1"), "Tile_West");
  EXPECT_EQ(target_of("Crate_2"), nullptr);
  EXPECT_EQ(target_of("Tile_Empty"), nullptr);
}

}  // namespace
}  // namespace gltfaim::test
