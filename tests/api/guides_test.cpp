#include <gmock/gmock.h>

#include "gltfaim/gltfaim.hpp"
#include "support/pose.hpp"

namespace gltfaim::test {
namespace {

std::vector<Guide> guides_for(const Asset& scene, const std::string& rules, bool is_asked = true) {
  const TempDir folder;
  scene.save(folder / "scene.glb");
  const SceneResult result =
      apply_rules(folder / "scene.glb", Rules::from_text(rules), {}, {.guides = is_asked});
  EXPECT_TRUE(result.ok());
  return result.guides;
}

TEST(Guides, EachRuleOnANodeHasItsOwn) {
  const Asset scene{{.name = "Turret"}, {.name = "Drone", .at = {5, 0, 0}}};
  const std::string rules =
      "- {source: Turret, target: {direction: +y}, mode: align-normal, normal: +y}\n"
      "- {source: Turret, target: Drone, mode: look-at, forward: -x, hinge: +y}\n";
  EXPECT_THAT(guides_for(scene, rules, false), testing::IsEmpty());

  const std::vector<Guide> guides = guides_for(scene, rules);
  ASSERT_EQ(guides.size(), 2);
  EXPECT_EQ(guides[0].line, 1);
  EXPECT_TRUE(guides[0].is_normal);
  EXPECT_EQ(guides[0].direction_world, (Guide::Vector{0, 1, 0}));
  EXPECT_EQ(guides[1].line, 2);
  EXPECT_EQ(guides[1].axis_local, (Guide::Vector{-1, 0, 0}));
  EXPECT_EQ(guides[1].hinge_local, (Guide::Vector{0, 1, 0}));
  EXPECT_EQ(guides[1].target_world, (Guide::Vector{5, 0, 0}));
}

}  // namespace
}  // namespace gltfaim::test
