#include "cli.hpp"
#include "support/rig.hpp"

namespace gltfaim::test {
namespace {

struct RigWarning : Cli {
  RigWarning() {
    scene.add({.name = "T", .at = {3, 2, 2}});
    scene.add({.name = "Ground", .at = {0, -0.3, 0}, .mesh = square(5)});
    scene.add({.name = "Hat", .parent = "Head", .at = {0, 0.2, 0}});
  }

  void make_vrm(const char* extension) {
    for (const auto& [role, name] : {std::pair{"hips", "Hips"}, std::pair{"head", "Head"}}) {
      scene.json["extensions"][extension]["humanoid"]["humanBones"][role]["node"] =
          Ref(name).in(scene.json["nodes"]);
    }
  }

  void add_graph(const std::string& op, const std::string& pointer, const Json& values = {}) {
    scene.json["extensionsUsed"] = {"KHR_interactivity"};
    Json& graph = scene.json["extensions"]["KHR_interactivity"]["graphs"][0];
    graph["declarations"][0]["op"] = op;
    graph["nodes"][0] = {{"declaration", 0}, {"values", values}};
    graph["nodes"][0]["configuration"]["pointer"]["value"] = {pointer};
  }

  Asset scene = humanoid();
  const std::string turn_head = rule("look-at", "Head", "T");
  const std::string turn_hat = rule("look-at", "Hat", "T");
};

TEST_F(RigWarning, AMovedJointStretchesItsBone) {
  const std::string seat = "normal: +y, contact: true";
  EXPECT_THAT(attempt(scene, rule("align-normal", "LeftFoot", "Ground", seat)),
              warns({"'LeftFoot'", "'LeftLowerLeg'", "stretched", "mode: plant"}));
  EXPECT_THAT(attempt(scene, rule("look-at", "Head", "T", "pivot: [0, 0, 0.1]")),
              warns({"'Head'", "stretched"}));
  for (const char* source : {"Hips", "Hat"}) {
    EXPECT_THAT(attempt(scene, rule("align-normal", source, "Ground", seat)), has_no_warning());
  }
}

TEST_F(RigWarning, AVrmMustKeepItsTPose) {
  make_vrm("VRMC_vrm");
  EXPECT_THAT(attempt(scene, turn_head), warns({"'Head'", "T-pose"}));
  EXPECT_THAT(attempt(scene, turn_hat), has_no_warning());
  scene.add_channel({.node = "T", .times = {0, 1}, .values = {3, 2, 2, -3, 2, 2}});
  EXPECT_THAT(attempt(scene, rule("look-at", "Head", "T", "bake: Clip")), has_no_warning());
}

TEST_F(RigWarning, VrmViewersPlayNoClipOfAnAvatar) {
  const Asset plain = scene;
  const std::string new_clip = rule("turn-toward", "Head", "T", "speed: 90");
  make_vrm("VRMC_vrm");
  EXPECT_THAT(attempt(scene, new_clip), warns({"'turn-toward'", ".vrma"}));
  scene = plain;
  make_vrm("VRMC_vrm_animation");
  EXPECT_THAT(attempt(scene, new_clip), has_no_warning());
}

TEST_F(RigWarning, AVrmConstraintOverridesAnyBoneOfAChain) {
  scene.json["extensionsUsed"] = {"VRMC_node_constraint"};
  scene.node("Neck")["extensions"]["VRMC_node_constraint"]["constraint"]["aim"]["source"] = 0;
  EXPECT_THAT(attempt(scene, turn_head), has_no_warning());
  EXPECT_THAT(attempt(scene, rule("look-at", "Head", "T", "chain: 2")),
              warns({"'Neck'", "VRMC_node_constraint"}));
}

TEST_F(RigWarning, ABehaviourGraphOverridesWhatItSets) {
  const std::size_t hat = Ref("Hat").in(scene.json["nodes"]);
  add_graph("pointer/set", fmt::format("/nodes/{}/rotation", hat));
  EXPECT_THAT(attempt(scene, turn_hat), warns({"'Hat'", "KHR_interactivity"}));
  EXPECT_THAT(attempt(scene, turn_head), has_no_warning());
  add_graph("pointer/interpolate", "/nodes/{n}/rotation", {{"n", {{"value", {hat}}}}});
  EXPECT_THAT(attempt(scene, turn_hat), warns({"'Hat'", "KHR_interactivity"}));

  add_graph("pointer/get", fmt::format("/nodes/{}/rotation", hat));
  EXPECT_THAT(attempt(scene, turn_hat), has_no_warning());
  add_graph("pointer/set", fmt::format("/nodes/{}/translation", hat));
  EXPECT_THAT(attempt(scene, turn_hat), has_no_warning());
  add_graph("pointer/set", "/nodes/{n}/rotation", 7);
  EXPECT_THAT(attempt(scene, turn_hat), has_no_warning());
}

TEST_F(RigWarning, ANodeThatIsBothAChildAndARootHasNoOnePlace) {
  scene.json["scenes"][0]["nodes"].push_back(Ref("Head").in(scene.json["nodes"]));
  EXPECT_THAT(attempt(scene, turn_hat), warns({"'Head'", "'Neck'", "root"}));
  EXPECT_THAT(attempt(scene, rule("look-at", "T", "Hat")), warns({"'Head'", "root"}));
  EXPECT_THAT(attempt(scene, rule("look-at", "T", "Neck")), has_no_warning());
}

TEST_F(RigWarning, ADamagedSkinFailsNoRuleThatDoesNotReadIt) {
  scene.json["skins"][0]["inverseBindMatrices"] = 999;
  EXPECT_THAT(attempt(scene, turn_head), exits(0));
  expect_refused(scene, rule("look-at", "{bone: head}", "T"), {"inverseBindMatrices"});
}

}  // namespace
}  // namespace gltfaim::test
