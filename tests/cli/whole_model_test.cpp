#include "cli/models.hpp"

namespace gltfaim::test {
namespace {

using WholeModel = Cli;

const std::string face_x = rule("look-at", "{model: true}", "{direction: [1, 0, 0]}");

/// A triangle that follows the joint, from a node that is the second root.
Asset skinned_model() {
  Asset scene{{.name = "Joint", .at = {0, 0, 4}},
              {.name = "Skin", .at = {50, 50, 50}, .mesh = {{{0, 0, 1}, {1, 0, 2}, {0, 1, 3}}}}};
  const auto thrice = [&](double first, Storage storage) {
    return scene.add_accessor({first, 0, 0, 0, first, 0, 0, 0, first, 0, 0, 0}, "VEC4", storage);
  };
  const Json joints = thrice(0, {Component::u8});
  const Json weights = thrice(1, {});
  Json& attributes = scene.json["meshes"][0]["primitives"][0]["attributes"];
  attributes.update({{"JOINTS_0", joints}, {"WEIGHTS_0", weights}});
  scene.json["skins"] = {{{"joints", {0}}}};
  scene.node("Skin")["skin"] = 0;
  return scene;
}

TEST_F(WholeModel, TurnsEveryRootAndClipAsOneInAnyMode) {
  Asset scene{{.name = "A", .at = {1, 2, 3}, .rotation = rx(30)},
              {.name = "Camera", .at = {-4, 0, 1}, .carries = Carries::camera}};
  scene.add_channel({.node = "A", .times = {0, 1}, .values = flat({{0, 0, 0}, {0, 0, 8}})});
  const Asset out = apply(scene, face_x);
  EXPECT_THAT(last, has_no_warning());
  EXPECT_THAT(Pose(out).point("A"), is_at({3, 2, -1}));
  EXPECT_THAT(Pose(out).point("Camera"), is_at({1, 0, 4}));
  EXPECT_THAT(Clip(out).at(0.5).point("A"), is_at({4, 0, 0}));
  expect_settled();
}

TEST_F(WholeModel, ChangesNoTextButTheNewNodeAndTheListOfRoots) {
  write("in.gltf", R"({"asset":{"version":"2.0"},"scene":1,"scenes":[{"nodes":[2]},)"
                   R"({"nodes":[1,0],"extras":1.50}],"nodes":[{"x":1e0},{ },{}]})");
  write("rules.yaml", stand("up: -y, floor: none"));
  ASSERT_THAT(run("apply in.gltf -r rules.yaml -o out.gltf"), exits(0));
  EXPECT_EQ(read("out.gltf"), R"({"asset":{"version":"2.0"},"scene":1,"scenes":[{"nodes":[2]},)"
                              R"({"nodes":[3],"extras":1.50}],"nodes":[{"x":1e0},{ },{},)"
                              R"({"name":"gltfaim_root","children":[1,0],"rotation":[1,0,0,0]}]})");
}

TEST_F(WholeModel, AddsNoRootThatStaysPutEvenWhenOtherNodesTurn) {
  const Asset scene = aiming({1, 0, 0});
  const Asset out = apply(scene, stand("floor: none") + look_at());
  EXPECT_EQ(out.json["nodes"].size(), 2U);
  EXPECT_EQ(out.json["scenes"], scene.json["scenes"]);
  EXPECT_LT(Pose(out).miss_deg("A", "T"), exact_deg);
}

TEST_F(WholeModel, ReusesItsRootWhoseAxesAreThoseOfTheDelivery) {
  const Asset once = apply(table_model(), stand("up: +z"));
  const Asset twice = apply(once, stand("up: +y"));
  EXPECT_EQ(twice.json["nodes"].size(), 4U);
  expect_box(twice, {-3, 0, -2}, {3, 2.25, 2});
}

TEST_F(WholeModel, StaysRigidWhenRootsWereAddedBesideItsOwn) {
  Asset scene = apply(table_model(), stand("floor: 5"));
  scene.add({.name = "Lamp", .at = {0, 9, 0}});
  const Asset out = apply(scene, stand());
  EXPECT_THAT(Pose(out).point("Lamp"), is_at({0, 4, 0}));
  expect_box(out, {-3, 0, -2}, {3, 2.25, 2});
  expect_settled();
}

TEST_F(WholeModel, IsSolvedBeforeItsPartsAndHiddenFromTheirSelectors) {
  const Asset scene = aiming({0, 0, 0}, {.at = {0, 3, 4}});
  const Pose out = solve(scene, rule("look-at", "'*'", "/T") + stand("up: +z, floor: none"));
  EXPECT_THAT(out.point("A"), is_at({0, 4, -3}));
  EXPECT_LT(out.miss_deg("A", "T"), exact_deg);
  EXPECT_NEAR(out.direction("A", x_axis).y, 0, 1e-9);
  expect_settled();
}

TEST_F(WholeModel, CountsASkinnedMeshThatStaysARoot) {
  const Asset out = apply(skinned_model(), stand("up: +z"));
  EXPECT_EQ(out.json["scenes"][0]["nodes"], Json({1, 2}));
  expect_box(out, {0, 0, -1}, {1, 2, 0});
  expect_settled();

  Asset apart = skinned_model();
  apart.json["scenes"][0]["nodes"] = {1, apart.add({.name = "Other"})};
  expect_refused(apart, stand(), {"joints"});
}

TEST_F(WholeModel, CanBeBakedIntoAClip) {
  const Asset out = apply(
      table_model(), rule("turn-toward", "{model: true}", "{direction: [1, 0, 0]}", "speed: 90"));
  EXPECT_THAT(Clip(out).at(0.5).direction("Left"), is_along({1, 0, 1}, baked_deg));
  expect_settled();
}

TEST_F(WholeModel, IsSuggestedWhenAllRootsTurnToOneDirection) {
  const std::string each_root = rule("look-at", "'/*'", "{direction: [1, 0, 0]}");
  EXPECT_THAT(attempt(table_model(), each_root), warns({"comes apart", "{model: true}"}));
  EXPECT_THAT(attempt(load("out.glb"), each_root), has_no_warning());
  const Asset one_mesh{{.name = "A", .mesh = square(1)}, {.carries = Carries::camera}};
  EXPECT_THAT(attempt(one_mesh, each_root), has_no_warning());
  EXPECT_THAT(attempt(table_model(), rule("look-at", "'/*'", "{point: [9, 0, 0]}")),
              has_no_warning());
}

TEST_F(WholeModel, CanOnlyBeAllOfASource) {
  for (const std::string source : {"{model: true, name: Top}", "[{model: true}]"}) {
    expect_refused(table_model(), stand("source: " + source), {"all of a rule's source"});
  }
  expect_refused(table_model(), stand("source: {model: false}"), {"expected true"});
  expect_refused(table_model(), rule("look-at", "Top", "{model: true}"), {"source"});
  expect_refused(table_model(), rule("look-at", "{model: true}", "Top"), {"carries its target"});
}

TEST_F(WholeModel, MissesWhereTheFileCannotTakeANewRoot) {
  Asset shared = table_model();
  shared.json["scenes"].push_back({{"nodes", {1}}});
  Asset vrm = table_model();
  vrm.json["extensions"]["VRMC_vrm"] = Json::object();
  Asset godot = table_model();
  godot.json["extensionsUsed"] = {"GODOT_single_root"};
  Asset no_scene = table_model();
  no_scene.json.erase("scenes");
  no_scene.json.erase("scene");

  for (const auto& [scene, cause] : {std::pair{shared, "another scene"},
                                     {vrm, "VRM"},
                                     {godot, "GODOT_single_root"},
                                     {no_scene, "default scene"}}) {
    expect_refused(scene, face_x, {cause});
    EXPECT_THAT(attempt(scene, stand("up: +z, on-miss: skip")), warns({cause}));
    EXPECT_TRUE(untouched());
  }
}

}  // namespace
}  // namespace gltfaim::test
