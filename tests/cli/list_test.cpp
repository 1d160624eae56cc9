#include "cli.hpp"

namespace gltfaim::test {
namespace {

struct LongList : Cli {
  Json listed(const std::string& file, const std::string& name) {
    EXPECT_THAT(run("list --json " + shell_word(file)), exits(0));
    const Json nodes = Json::parse(last.out).at("nodes");
    return nodes[Ref(name).in(nodes)];
  }
};

TEST_F(LongList, GivesTheExactLocalVectorsThatFaceFrontAndUp) {
  const Asset scene{{.name = "P", .rotation = rx(25), .scale = {1, -3, 2}},
                    {.name = "A", .parent = "P", .rotation = ry(40) * rz(10), .scale = {2, 1, 1}},
                    {.name = "Flat", .scale = {1, 0, 1}}};
  scene.save(dir / "scene.glb");
  const Json node = listed("scene.glb", "A");
  EXPECT_LT(distance(Pose(scene).direction("A", to_vec3(node.at("forward"))), z_axis), 1e-9);
  EXPECT_LT(distance(Pose(scene).direction("A", to_vec3(node.at("up"))), y_axis), 1e-9);
  for (const char* field : {"size", "lowest", "bone", "extras", "hits"}) {
    EXPECT_EQ(node.at(field), nullptr) << field;
  }
  EXPECT_EQ(listed("scene.glb", "Flat").at("up"), nullptr);
}

TEST_F(LongList, MeasuresTheVerticesOfANodeAndItsDescendants) {
  const Mesh wedge{.positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}};
  const Asset scene{{.name = "Group", .at = {0, 2, 0}},
                    {.name = "Wedge", .parent = "Group", .rotation = rz(45), .mesh = wedge}};
  scene.save(dir / "scene.glb");
  const Json group = listed("scene.glb", "Group");
  EXPECT_LT(distance(to_vec3(group.at("size")), Vec3(std::sqrt(2), std::sqrt(0.5), 0)), 1e-6);
  EXPECT_NEAR(group.at("lowest"), 2, 1e-6);
}

TEST_F(LongList, TellsWhatALightHitsBeyondItsHousing) {
  const Asset scene{
      {.name = "Housing", .mesh = box(Vec3(-0.1), Vec3(0.1))},
      {.name = "Spot", .parent = "Housing", .carries = Carries::spot, .extras = R"({"a":
 [1, "b c"]})"},
      {.name = "Wall", .mesh = box({-9, -9, -6}, {9, 9, -5})},
      {.name = "Vase", .at = {0, 0, -3}, .mesh = box(Vec3(-0.5), Vec3(0.5))},
      {.name = "Bulb", .at = x_axis, .carries = Carries::point},
      {.name = "Away", .at = x_axis, .rotation = ry(180), .carries = Carries::camera}};
  scene.save(dir / "scene.glb");
  EXPECT_EQ(listed("scene.glb", "Spot").at("hits"), "Vase");
  EXPECT_EQ(listed("scene.glb", "Spot").at("extras"), R"({"a": [1, "b c"]})"_json);
  EXPECT_EQ(listed("scene.glb", "Bulb").at("hits"), nullptr);
  EXPECT_EQ(listed("scene.glb", "Away").at("hits"), nullptr);
  EXPECT_THAT(run("list scene.glb --long --source Spot").out,
              HasSubstr(R"(Vase  {"a": [1, "b c"]})"));
  EXPECT_THAT(run("list scene.glb --source Spot").out, Not(HasSubstr("Vase")));
}

TEST_F(LongList, ListsASceneWhoseMeshesCannotBeRead) {
  Asset({{.name = "A", .mesh = square(1)}}).save(dir / "scene.gltf");
  for (const std::string& file : files_in(".")) {
    if (file.ends_with(".bin")) fs::remove(dir / file);
  }
  EXPECT_EQ(listed("scene.gltf", "A").at("size"), nullptr);
  EXPECT_THAT(last, warns({"'A' is left out"}));
}

TEST_F(LongList, GivesTheRolesOfBones) {
  REQUIRE_SHARED();
  EXPECT_EQ(listed(corpus("Fox/Fox.gltf"), "b_Head_05").at("bone"), "head");
}

}  // namespace
}  // namespace gltfaim::test
