#include "cli/cli.hpp"

namespace gltfaim::test {
namespace {

struct Damage : Cli {
  /// Applies the rules to scene.gltf with this text, and writes out.gltf.
  Exit attempt_text(const std::string& text, const std::string& rules) {
    write("scene.gltf", text);
    write("rules.yaml", rules);
    return run("apply scene.gltf -r rules.yaml -o out.gltf");
  }
};

/// Nodes 0 and 1 are A and T. Node 3 is Bad, which hangs from Group and holds Child.
Asset with_bystanders() {
  Asset scene = aiming(x_axis);
  scene.add({.name = "Group", .at = 5.0 * y_axis, .mesh = square(1)});
  scene.add({.name = "Bad", .parent = "Group"});
  scene.add({.name = "Child", .parent = "Bad"});
  return scene;
}

TEST_F(Damage, ToANodeIsAnErrorOnlyIfARuleNeedsThatNode) {
  for (const auto& [key, value] : std::vector<std::pair<std::string, std::string>>{
           {"rotation", "[null, null, null, null]"},
           {"rotation", "[0, 0, 0, 0]"},
           {"translation", "[1, 2]"},
           {"matrix", R"("identity")"},
           {"mesh", "9"},
           {"skin", "-1"},
           {"camera", "0"},
           {"children", "[4, 99]"},
           {"extensions", R"({"KHR_lights_punctual": {"light": 3}})"}}) {
    SCOPED_TRACE(fmt::format("{}: {}", key, value));
    Asset scene = with_bystanders();
    scene.node("Bad")[key] = Json::parse(value);
    const std::string place = "scene.glb:/nodes/3/" + key;

    ASSERT_THAT(attempt(scene, look_at() + rule("look-at", "Group", "T")), warns({place}));
    EXPECT_EQ(load("out.glb").node("Bad"), scene.node("Bad"));
    EXPECT_THAT(run("list scene.glb"), exits(0));
    EXPECT_THAT(last.out, HasSubstr("Child"));

    for (const std::string& rules :
         {rule("look-at", "Bad", "T"), rule("look-at", "Child", "T"), rule("look-at", "A", "Bad"),
          rule("look-at", "A", "Child"), rule("look-at", "A", "Group", "at: center"),
          rule("look-at", "Group", "T", "eye: {node: Child}"), look_at("world-up: {node: Bad}")}) {
      EXPECT_THAT(attempt(scene, rules), exits(2)) << rules;
      EXPECT_THAT(last.err, testing::ContainsRegex(place + "[^ ]* error")) << rules;
      EXPECT_FALSE(exists("out.glb"));
    }
  }
}

TEST_F(Damage, ToTheTreeIsAnErrorOnlyWhereItLeavesAPlaceInDoubt) {
  Asset scene = with_bystanders();
  scene.node(scene.add({.name = "Rival", .at = -x_axis}))["children"] = {4};
  scene.node(scene.add({.name = "Loop"}))["children"] = {6};
  scene.json["scenes"][0]["nodes"].push_back(99);
  const Asset out = apply(scene, rule("look-at", "[A, Bad, Rival]", "T"));
  EXPECT_THAT(to_quat(out.node("Rival").at("rotation")), is_turn(ry(90)));
  EXPECT_THAT(run("list scene.glb"), warns({"/nodes/5/children", "/nodes/6", "/scenes/0/nodes"}));

  expect_refused(scene, rule("look-at", "Child", "T"), {"error: node 4 is already a child"});
  expect_refused(scene, rule("look-at", "A", "Rival", "at: center"), {"error: node 4"});
  expect_refused(scene, rule("look-at", "Loop", "T"), {"error: node 6 is its own ancestor"});
}

TEST_F(Damage, ANullListIsAnEmptyOne) {
  Asset scene = aiming(x_axis);
  for (const char* key : {"children", "extensions", "weights"}) scene.node("A")[key] = nullptr;
  for (const char* key : {"animations", "images", "skins", "extensions", "extensionsUsed"})
    scene.json[key] = nullptr;
  ASSERT_THAT(attempt_text(scene.json.dump(), turn_toward("speed: 90")), has_no_warning());
  EXPECT_EQ(Json::parse(read("out.gltf")).at("animations").size(), 1U);
}

TEST_F(Damage, ANameInLatin1IsKeptAndCanBeMatched) {
  std::string text = aiming(x_axis).json.dump();
  const std::string name = "\"Caf\xE9 \xFF\"";
  text.replace(text.find("\"A\""), 3, name);
  ASSERT_THAT(attempt_text("\xEF\xBB\xBF" + text, rule("look-at", "'Caf*'", "T")),
              has_no_warning());
  text = read("out.gltf");
  const Json out = Json::parse(text.replace(text.find(name), name.size(), "\"A\""));
  EXPECT_THAT(to_quat(out["nodes"][0].at("rotation")), is_turn(ry(90)));
  EXPECT_THAT(run("list scene.gltf").out, HasSubstr(R"(Caf\xe9 \xff)"));
  EXPECT_TRUE(Json::accept(run("list --json scene.gltf").out));
}

TEST_F(Damage, ToAClipIsAnErrorOnlyIfThatClipIsBaked) {
  for (const auto& [pointer, value] :
       std::vector<std::pair<std::string, std::string>>{{"/channels/0/target/node", "99"},
                                                        {"/channels/0/target", "null"},
                                                        {"/channels/0/sampler", "5"},
                                                        {"/channels", "{}"},
                                                        {"/samplers/0/input", "99"},
                                                        {"/samplers/0", "{}"}}) {
    SCOPED_TRACE(pointer);
    Asset scene = with_bystanders();
    for (const char* clip : {"Good", "Broken"}) {
      scene.add_channel(
          {.clip = clip, .node = "T", .times = {0, 1}, .values = flat({x_axis, z_axis})});
    }
    scene.json["animations"][1][Json::json_pointer(pointer)] = Json::parse(value);
    const Asset out = apply(scene, look_at("bake: Good"));
    EXPECT_LT(Clip(out, "Good").at(0.5).miss_deg("A", "T"), baked_deg);
    EXPECT_EQ(out.json["animations"][1], scene.json["animations"][1]);
    EXPECT_THAT(run("list scene.glb"), exits(0));
    expect_refused(scene, look_at("bake: all"), {"scene.glb:/animations/1"});
  }
}

TEST_F(Damage, ToASkinIsAnErrorOnlyIfItsMeshIsRead) {
  for (const char* skin :
       {"{}", "7", R"({"joints": [4, 99]})", R"({"joints": [4], "inverseBindMatrices": 99})"}) {
    Asset scene = with_bystanders();
    scene.json["skins"][0] = Json::parse(skin);
    scene.node("Group")["skin"] = 0;
    EXPECT_THAT(attempt(scene, rule("look-at", "{name: A, kind: empty}", "T")), has_no_warning());
    EXPECT_THAT(run("list scene.glb"), exits(0));
    expect_refused(scene, rule("look-at", "A", "Group", "at: center"), {"scene.glb:/skins/0"});
  }
}

TEST_F(Damage, AWrongByteLengthMattersOnlyIfAViewLacksItsBytes) {
  Asset scene = with_bystanders();
  scene.add_channel({.node = "T", .times = {0, 1}, .values = flat({x_axis, z_axis})});
  stage(scene, look_at("bake: all"));
  const Container glb = Container::of(read("scene.glb"));
  Json json = Json::parse(glb.json);
  for (const int claimed : {4000, 8}) {
    json["buffers"][0]["byteLength"] = claimed;
    write("scene.glb", Container{json.dump(), glb.chunks}.glb());
    for (const std::string output : {"out.glb", "out.gltf"}) {
      ASSERT_THAT(run("apply scene.glb -r rules.yaml -o " + output), exits(0)) << claimed;
      EXPECT_LT(Clip(load(output)).at(0.5).miss_deg("A", "T"), baked_deg);
    }
  }
  json["buffers"][0]["byteLength"] = 4000;
  json["bufferViews"].push_back({{"buffer", 0}, {"byteLength", 4000}});
  write("scene.glb", Container{json.dump(), glb.chunks}.glb());
  EXPECT_THAT(run("apply scene.glb -r rules.yaml -o out.glb"), exits(2, {"/buffers/0", "4000"}));
}

TEST_F(Damage, AFileOfAnotherKindIsCalledByItsName) {
  const std::string padding(200, 'a');
  for (const auto& [start, cause] : std::vector<std::pair<std::string, std::string>>{
           {"version https://git-lfs.github.com/spec/v1\n", "Git LFS"},
           {"\x1F\x8B\x08", "gzip"},
           {"\n<!DOCTYPE html>", "HTML"},
           {"b3dm\x01", "b3dm"}}) {
    EXPECT_THAT(attempt_text(start + padding, look_at()), exits(2, {"scene.gltf", cause}));

    with_bystanders().save(dir / "scene.gltf");
    write("scene.bin", start + padding);
    EXPECT_THAT(attempt_text(read("scene.gltf"), rule("look-at", "A", "Group", "at: center")),
                exits(2, {"/buffers/0/uri", cause}));
  }
}

TEST_F(Damage, ANumberThatJsonLacksIsCalledByItsName) {
  for (const std::string word :
       {"NaN", "nan", "-nan(ind)", "Infinity", "-Infinity", "inf", "1.#INF"}) {
    const std::string text = R"({"asset": {"version": "2.0"},)"
                             "\n"
                             R"("nodes": [{"scale": [1, )" +
                             word + ", 1]}]}";
    EXPECT_THAT(attempt_text(text, look_at()),
                exits(2, {"scene.gltf:2:", "it holds " + word + ","}));
  }
}

}  // namespace
}  // namespace gltfaim::test
