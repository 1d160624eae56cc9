// Which clips a rule bakes, and the copies that `into` makes of them.

#include "cli/clips.hpp"

namespace gltfaim::test {
namespace {

using BakeGlobs = Cli;
using Into = Cli;

/// In each of these clips, T stands 90° to the left of A.
Asset with_clips(const Words& names) {
  Asset scene = aiming({1, 0, 1});
  for (const std::string& name : names) scene.add_channel(hold(name, "T", x_axis));
  return scene;
}

Words clip_names(const Asset& scene) {
  Words names;
  for (const Json& clip : scene.json["animations"]) names.push_back(clip.value("name", ""));
  return names;
}

Words clips_that_aim(const Asset& scene) {
  Words names = clip_names(scene);
  std::erase_if(names, [&](const std::string& name) {
    return Clip(scene, name).at(0.5).miss_deg("A", "T") > baked_deg;
  });
  return names;
}

TEST_F(BakeGlobs, ChooseClipsAndLeaveTheRestPoseAlone) {
  const Asset scene = with_clips({"Shot1", "Shot2", "Idle", "Id*"});
  const std::vector<std::pair<std::string, Words>> choices{
      {"'Shot*'", {"Shot1", "Shot2"}},
      {"{clips: 'Shot*', not: Shot1}", {"Shot2"}},
      {"{not: ['Shot?', Idle]}", {"Id*"}},
      {"'Id*'", {"Id*"}}};
  for (const auto& [choice, expected] : choices) {
    const Asset out = apply(scene, look_at("bake: " + choice));
    EXPECT_EQ(clips_that_aim(out), expected) << choice;
    EXPECT_FALSE(out.node("A").contains("rotation")) << choice;
  }
  expect_refused(scene, look_at("bake: 'Run*'"), {"no clip matches 'Run*'", "Shot1"});
}

TEST_F(Into, WritesCopiesAndLeavesTheOriginalsAndTheRestPose) {
  const Asset scene = with_clips({"Walk", ""});
  const Asset out = apply(scene, look_at("bake: all, into: '${clip}_Look'"));
  EXPECT_THAT(clip_names(out), ElementsAre("Walk", "", "Walk_Look", "1_Look"));
  EXPECT_THAT(clips_that_aim(out), ElementsAre("Walk_Look", "1_Look"));
  EXPECT_EQ(out.json["animations"][0], scene.json["animations"][0]);
  EXPECT_EQ(out.json["nodes"], scene.json["nodes"]);
}

TEST_F(Into, MakesRulesThatWouldCompoundRepeat) {
  const Asset scene = animated(with_clips({"Clip"}), {spin("A", 0, 40)});
  apply(scene, look_at("bake: all, into: Half, weight: 0.5, ease: 0.5, limit: 30"));
  expect_settled();
  EXPECT_THAT(run("check out.glb -r rules.yaml --strict"), exits(0));
  EXPECT_THAT(run("check scene.glb -r rules.yaml"), exits(1));
}

TEST_F(Into, IsSharedByRulesWithTheSameName) {
  Asset scene = with_clips({"Walk"});
  scene.add({.name = "B", .at = 2.0 * x_axis});
  const std::string keys = "bake: all, into: '${clip}_Look'";
  const Asset out = apply(scene, look_at(keys) + rule("look-at", "B", "T", keys));
  EXPECT_THAT(clip_names(out), ElementsAre("Walk", "Walk_Look"));
  EXPECT_THAT(clips_that_aim(out), ElementsAre("Walk_Look"));
  EXPECT_LE(Clip(out, "Walk_Look").at(0.5).miss_deg("B", "T"), baked_deg);
}

TEST_F(Into, RebuildsACopyWhoseOriginalHasChanged) {
  const std::string rules = look_at("bake: all, into: '${clip}_Look'");
  Asset scene = apply(with_clips({"Walk"}), rules);
  const std::size_t other = scene.add({.name = "Other"});
  scene.add_channel(hold("Walk", other, y_axis));
  stage(scene, rules);
  const Exit check = run("check scene.glb -r rules.yaml");
  EXPECT_THAT(check, exits(1));
  EXPECT_THAT(check.out + check.err, HasSubstr("Walk_Look"));

  const Asset out = apply(scene, rules);
  EXPECT_THAT(clip_names(out), ElementsAre("Walk", "Walk_Look"));
  EXPECT_THAT(Clip(out, "Walk_Look").at(0.5).point("Other"), is_at(y_axis));
}

TEST_F(Into, NeverOverwritesAClipThatItDidNotMake) {
  expect_refused(with_clips({"Walk", "Look"}), look_at("bake: Walk, into: Look"),
                 {"'Look'", "did not make"});
  expect_refused(with_clips({"Walk", "Run"}), look_at("bake: all, into: Look"),
                 {"'Walk'", "'Run'", "${clip}"});
  expect_refused(with_clips({"Walk"}), look_at("into: Look"), {"bake"});
}

}  // namespace
}  // namespace gltfaim::test
