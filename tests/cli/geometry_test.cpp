#include <glm/gtc/type_ptr.hpp>

#include "cli/cli.hpp"
#include "cli/compress.hpp"

namespace gltfaim::test {
namespace {

/// Two triangles in different planes.
const Mesh fold{{{-4, 0, -4}, {-4, 1, 4}, {4, 4, 4}, {4, 0, -4}}, {0, 1, 2, 0, 2, 3}};
const std::string seat =
    rule("align-normal", "'Prop*'", "T", "target-normal: below, contact: true");

Asset props_over(const Mesh& ground) {
  return {{.name = "T", .mesh = ground},
          {.name = "Prop1", .at = {-2, 9, 1}},
          {.name = "Prop2", .at = {2, 9, -1}},
          {.name = "A", .at = {0, 0, 10}}};
}

Json& primitive(Asset& scene) { return scene.json["meshes"][0]["primitives"][0]; }

Mesh lowered(double by) {
  Mesh mesh = fold;
  for (Vec3& position : mesh.positions) position.y -= by;
  return mesh;
}

struct Geometry : Cli {
  /// However T is stored, it serves as `fold` does: as a surface, and as a box.
  void expect_fold(const Asset& scene) {
    const Asset plain = props_over(fold);
    const Pose before(plain);
    const Asset out = apply(scene, seat + look_at("at: top"));
    const Pose after(out);
    for (const char* prop : {"Prop1", "Prop2"}) {
      const Hit hit = cast_ray(triangles(plain, before, "T"), before.point(prop), -y_axis).value();
      EXPECT_THAT(after.point(prop), is_at(hit.point, 1e-4));
      EXPECT_THAT(after.normal(prop), is_along(hit.normal));
    }
    EXPECT_THAT(after.direction("A"), is_along({0, 4, -10}));
    EXPECT_TRUE(out.buffers == scene.buffers);
  }
};

TEST_F(Geometry, ReadsIndicesOfEverySizeOrNone) {
  for (const Component size : {Component::u8, Component::u16, Component::u32}) {
    Asset scene = props_over(fold);
    primitive(scene)["indices"] = scene.add_accessor(fold.indices, "SCALAR", {size});
    expect_fold(scene);
  }
  const std::vector<Vec3>& p = fold.positions;
  expect_fold(props_over({{p[0], p[1], p[2], p[0], p[2], p[3]}}));
}

TEST_F(Geometry, ReadsStripsAndFans) {
  Asset strip = props_over({fold.positions, {1, 2, 0, 3}});
  primitive(strip)["mode"] = 5;
  expect_fold(strip);

  Asset fan = props_over({fold.positions});
  primitive(fan)["mode"] = 6;
  expect_fold(fan);
}

TEST_F(Geometry, IgnoresDegenerateTriangles) {
  expect_fold(props_over({fold.positions, {0, 0, 0, 1, 3, 3, 0, 1, 2, 0, 2, 0, 0, 2, 3}}));
}

TEST_F(Geometry, TakesNoSurfaceFromLines) {
  Asset scene = props_over(fold);
  primitive(scene)["mode"] = 1;
  expect_refused(scene, seat);
}

TEST_F(Geometry, JoinsAndCountsThroughSeveralPrimitives) {
  Asset scene = props_over({fold.positions, {0, 1, 2}});
  Json second = primitive(scene);
  second["indices"] = scene.add_accessor({0, 2, 3}, "SCALAR", {Component::u16});
  scene.json["meshes"][0]["primitives"].push_back(second);
  expect_fold(scene);
  EXPECT_THAT(solve(scene, align_normal("target-normal: {face: 1}")).normal("A"),
              is_along({0, 2, -1}));
}

TEST_F(Geometry, ReadsInterleavedVertices) {
  std::vector<Vec3> woven;
  for (const Vec3& position : fold.positions) woven.insert(woven.end(), {y_axis, position});
  Asset scene = props_over(fold);
  scene.add_accessor(flat(woven), "VEC3");
  scene.json["bufferViews"].back()["byteStride"] = 24;
  scene.json["accessors"][0].update({{"bufferView", 2}, {"byteOffset", 12}});
  expect_fold(scene);
}

TEST_F(Geometry, AppliesSparseValuesOverAViewOrOverZeros) {
  for (const bool has_view : {true, false}) {
    Asset scene = props_over(lowered(7));
    scene.add_accessor({0, 1, 2, 3}, "SCALAR", {Component::u8});
    const std::size_t values = scene.add_accessor(flat(fold.positions), "VEC3");
    Json accessor = scene.json["accessors"][values];
    accessor["sparse"] = R"({"count": 4, "indices": {"bufferView": 2, "componentType": 5121},
                             "values": {"bufferView": 3}})"_json;
    accessor["bufferView"] = 0;
    if (!has_view) accessor.erase("bufferView");
    scene.json["accessors"][0] = accessor;
    expect_fold(scene);
  }
}

TEST_F(Geometry, ReadsQuantisedPositions) {
  for (const Storage storage : {Storage{Component::i8}, Storage{Component::i16},
                                Storage{Component::i8, true}, Storage{Component::i16, true}}) {
    const double largest = storage.component == Component::i8 ? 127 : 32767;
    const double unit = storage.normalized ? largest / 16 : 0.25;
    std::vector<double> stored = flat(fold.positions);
    for (double& value : stored) value /= unit;
    Asset scene = props_over(fold);
    primitive(scene)["attributes"]["POSITION"] = scene.add_accessor(stored, "VEC3", storage);
    scene.node("T")["scale"] = flat({Vec3{unit}});
    scene.json["extensionsUsed"] = scene.json["extensionsRequired"] = {"KHR_mesh_quantization"};
    expect_fold(scene);
  }
}

TEST_F(Geometry, AppliesTheDefaultMorphWeightsOfTheNodeOrElseTheMesh) {
  Asset scene = props_over(lowered(3));
  primitive(scene)["targets"][0]["POSITION"] =
      scene.add_accessor(flat(std::vector(4, Vec3{0, 6, 0})), "VEC3");
  scene.json["meshes"][0]["weights"] = {0.5};
  expect_fold(scene);

  scene.json["meshes"][0]["weights"] = {1.0};
  scene.node("T")["weights"] = {0.5};
  expect_fold(scene);
}

TEST_F(Geometry, AppliesASkinAndIgnoresTheSkinnedNodesOwnTransform) {
  // Each vertex rises by a quarter of (9 - 1) and three quarters of (5 - 1).
  Asset scene = props_over(lowered(5));
  scene.node("T")["translation"] = {50, 50, 50};
  scene.node("T")["skin"] = 0;
  const Mat4 unbind = Trs{.translation = -y_axis}.matrix();
  std::vector<double> binds;
  for (const double height : {9, 5}) {
    scene.json["skins"][0]["joints"].push_back(scene.add({.at = height * y_axis}));
    binds.insert(binds.end(), glm::value_ptr(unbind), glm::value_ptr(unbind) + 16);
  }
  scene.json["skins"][0]["inverseBindMatrices"] = scene.add_accessor(binds, "MAT4");
  const auto for_each_vertex = [&](double first, double second, Component component) {
    std::vector<double> values;
    for (int i = 0; i < 4; ++i) values.insert(values.end(), {first, second, 0, 0});
    return scene.add_accessor(values, "VEC4", {component});
  };
  primitive(scene)["attributes"]["JOINTS_0"] = for_each_vertex(0, 1, Component::u8);
  primitive(scene)["attributes"]["WEIGHTS_0"] = for_each_vertex(0.25, 0.75, Component::f32);
  expect_fold(scene);
}

TEST_F(Geometry, AppliesInstances) {
  Asset scene = props_over(lowered(3));
  scene.add_instances("T", {{.translation = -y_axis}, {.translation = {0, 3, 0}}});
  expect_fold(scene);
}

TEST_F(Geometry, DecodesDracoAndMeshopt) {
  for (const auto compress : {compress_with_draco, compress_with_meshopt}) {
    Asset scene = props_over(fold);
    compress(scene);
    expect_fold(scene);
  }
}

TEST_F(Geometry, RefusesADamagedStreamOnlyWhenARuleNeedsIt) {
  for (const auto compress : {compress_with_draco, compress_with_meshopt}) {
    Asset scene = props_over(fold);
    compress(scene);
    std::ranges::fill(scene.buffers[0], 'x');
    expect_refused(scene, seat, {"scene.glb"});
    EXPECT_THAT(attempt(scene, look_at()), exits(0));
  }
}

TEST_F(Geometry, RefusesDescriptionsThatDoNotFitTheData) {
  for (const auto& [pointer, value] : std::vector<std::pair<std::string, std::string>>{
           {"/accessors/0/count", "5"},
           {"/accessors/0/count", "-1"},
           {"/accessors/0/byteOffset", "4"},
           {"/accessors/0/byteOffset", "18446744073709551612"},
           {"/accessors/0/bufferView", "9"},
           {"/accessors/0/componentType", "1"},
           {"/accessors/0/type", R"("VEC2")"},
           {"/accessors/1/componentType", "5126"},
           {"/accessors/0/sparse", R"({"count": 9, "values": {"bufferView": 0},
                                       "indices": {"bufferView": 1, "componentType": 5125}})"},
           {"/accessors/0/sparse", R"({"count": 1, "values": {"bufferView": 0},
                                       "indices": {"bufferView": 0, "componentType": 5125}})"},
           {"/bufferViews/0/byteLength", "4000"},
           {"/bufferViews/0/byteOffset", "4294967296"},
           {"/bufferViews/0/byteStride", "252"},
           {"/bufferViews/0/buffer", "3"},
           {"/meshes/0/primitives/0/indices", "9"},
           {"/meshes/0/primitives/0/attributes/POSITION", "9"},
           {"/nodes/0/mesh", "9"},
           {"/nodes/0/skin", "9"}}) {
    SCOPED_TRACE(fmt::format("{} = {}", pointer, value));
    Asset scene = props_over(fold);
    scene.json[Json::json_pointer(pointer)] = Json::parse(value);
    expect_refused(scene, seat, {"scene.glb"});
    EXPECT_THAT(last.err, testing::ContainsRegex("/(accessors|bufferViews|meshes|nodes)/[0-9]"));
  }
}

TEST_F(Geometry, RefusesAVertexThatIsMissing) {
  expect_refused(props_over({fold.positions, {0, 1, 2, 0, 2, 4}}), seat, {"scene.glb"});
}

TEST_F(Geometry, SkipsAFaceWithAVertexThatIsNotANumber) {
  Mesh mesh{fold.positions, {4, 5, 6, 0, 1, 2, 0, 2, 3}};
  mesh.positions.insert(mesh.positions.end(), {{0, 7, 0}, {-9, 8, 0}, {0, 8, 9}});
  for (const double value : {std::nan(""), HUGE_VAL}) {
    Asset scene = props_over(mesh);
    const auto stored = static_cast<float>(value);
    scene.buffers[0].replace(sizeof stored * 3 * 4, sizeof stored,
                             reinterpret_cast<const char*>(&stored), sizeof stored);
    expect_fold(scene);
    EXPECT_THAT(last, warns({"/meshes/0", "NaN"}));
    EXPECT_THAT(solve(scene, align_normal("target-normal: {face: 2}")).normal("A"),
                is_along({0, 2, -1}));
  }
}

TEST_F(Geometry, IgnoresFaultsInWhatItDoesNotRead) {
  Asset scene = props_over(fold);
  primitive(scene)["attributes"].update({{"NORMAL", 99}, {"TEXCOORD_0", "none"}});
  primitive(scene).update({{"material", -1}, {"targets", nullptr}, {"extensions", nullptr}});
  scene.json["accessors"][0].update({{"count", 4.0}, {"min", {nullptr}}});
  for (const char* list :
       {"accessors", "bufferViews", "meshes", "materials", "skins", "animations"}) {
    for (const char* broken : {"7", "{}", R"({"type": "VEC9", "byteStride": 3, "joints": [99],
        "primitives": [{"indices": 99}, 5], "samplers": [{}], "doubleSided": 2})"}) {
      scene.json[list].push_back(Json::parse(broken));
    }
  }
  const Asset out = apply(scene, seat);
  EXPECT_THAT(last, has_no_warning());
  EXPECT_EQ(out.json["nodes"], apply(props_over(fold), seat).json["nodes"]);
}

/// Binds every vertex of the first mesh to one joint, whose bind pose is the identity.
void skin_rigidly(Asset& scene, std::size_t vertices) {
  std::vector<double> weights(4 * vertices);
  primitive(scene)["attributes"]["JOINTS_0"] = scene.add_accessor(weights, "VEC4", {Component::u8});
  for (std::size_t i = 0; i < vertices; ++i) weights[4 * i] = 1;
  primitive(scene)["attributes"]["WEIGHTS_0"] = scene.add_accessor(weights, "VEC4");
}

TEST_F(Geometry, TakesTheWindingOfASkinnedMeshFromItsNode) {
  Asset scene{{.name = "Mirror", .scale = {-1, 1, 1}},
              {.name = "T", .parent = "Mirror", .mesh = square(5)},
              {.name = "Joint", .parent = "Mirror"},
              {.name = "A", .at = {1, 2, 0}, .rotation = rx(30)}};
  skin_rigidly(scene, 4);
  scene.node("T")["skin"] = 0;
  scene.json["skins"][0]["joints"] = {2};
  for (const std::string normal : {"below", "nearest", "plane", "{face: 0}"}) {
    const Pose pose = solve(scene, align_normal("contact: true, target-normal: " + normal));
    EXPECT_THAT(pose.point("A"), is_at({1, 0, 0})) << normal;
    EXPECT_THAT(pose.normal("A"), is_along(y_axis)) << normal;
  }
}

TEST_F(Geometry, PosesOneSkinnedMeshForACrowd) {
  // Posing the mesh for each of them takes more numbers than a file of this size may decode to.
  Mesh body = box({-1, 0, -1}, {1, 2, 1});
  const std::vector<double> faces = body.indices;
  while (body.indices.size() < 600'000)
    body.indices.insert(body.indices.end(), faces.begin(), faces.end());
  Asset scene{{.name = "Model", .mesh = {body.positions, faces}}};
  primitive(scene)["indices"] = scene.add_accessor(body.indices, "SCALAR", {Component::u8});
  skin_rigidly(scene, body.positions.size());
  constexpr int crowd = 75;
  for (int i = 0; i < crowd; ++i) {
    scene.json["skins"].push_back({{"joints", {scene.add({.at = {3 * i, 0, 0}})}}});
    scene.node(scene.add({.name = fmt::format("Body{}", i)})).update({{"mesh", 0}, {"skin", i}});
    scene.add({.name = fmt::format("Lamp{}", i), .at = {3 * i, 0, -1}});
  }
  const Pose pose = solve(scene, rule("look-at", "'Lamp*'", "'Body${1}'", "at: center"));
  for (int i = 0; i < crowd; ++i)
    EXPECT_THAT(pose.direction(fmt::format("Lamp{}", i)), is_along({0, 1, 1}));
}

TEST_F(Geometry, LeavesOutHiddenDescendantsButNotAHiddenTarget) {
  Asset scene = props_over(fold);
  const Json hidden = {{"KHR_node_visibility", {{"visible", false}}}};
  scene.node(scene.add({.name = "Deck", .parent = "T", .mesh = lowered(-2)}))["extensions"] =
      hidden;
  scene.add({.parent = "Deck", .mesh = lowered(-4)});
  expect_fold(scene);
  scene.node("T")["extensions"] = hidden;
  expect_fold(scene);
}

Asset double_sided(Asset scene) {
  scene.json["materials"][0]["doubleSided"] = true;
  for (Json& mesh : scene.json["meshes"]) mesh["primitives"][0]["material"] = 0;
  return scene;
}

TEST_F(Geometry, TakesADoubleSidedFaceFromEitherSide) {
  Mesh downward = fold;
  std::ranges::reverse(downward.indices);
  Asset scene = double_sided(props_over(downward));
  expect_fold(scene);
  expect_settled();
  scene.node("Prop1")["translation"] = {-2, -9, 1};
  const std::string sunken =
      rule("align-normal", "Prop1", "T", "target-normal: below, contact: true, gap: -0.1");
  EXPECT_GT(solve(scene, sunken).normal("Prop1").y, 0.5);
  expect_settled();

  for (const Quat& turn : {rx(180), rx(-90)}) {
    const Vec3 back = turn * -y_axis;
    const Asset sheet = double_sided({{.name = "T", .rotation = turn, .mesh = square(5)},
                                      {.name = "A", .at = 2.0 * back, .rotation = rz(130)}});
    for (const std::string normal : {"nearest", "auto"}) {
      const Pose pose = solve(sheet, align_normal("contact: true, target-normal: " + normal));
      EXPECT_THAT(pose.normal("A"), is_along(back)) << normal;
      expect_settled();
    }
  }
}

TEST_F(Geometry, SaysThatOneSidedGroundFacesDown) {
  const Asset scene{{.name = "T", .rotation = rx(180), .mesh = square(5)},
                    {.name = "A", .at = y_axis}};
  expect_refused(scene, align_normal("target-normal: below"), {"point down"});
  EXPECT_THAT(attempt(scene, align_normal("contact: true")), warns({"upside down", "point down"}));

  const Asset ceiling{{.name = "T", .rotation = rx(180), .mesh = square(5)},
                      {.name = "A", .at = -y_axis}};
  EXPECT_THAT(attempt(ceiling, align_normal("contact: true")), has_no_warning());
}

TEST_F(Geometry, StillLiftsAPropOutOfDoubleSidedGround) {
  for (const Mesh& ground : {square(5), box({-5, -5, -5}, {5, 0, 5})}) {
    const Asset scene = double_sided(
        {{.name = "T", .mesh = ground}, {.name = "A", .at = -y_axis, .rotation = rx(20)}});
    for (const std::string normal : {"below", "nearest", "auto"}) {
      const Pose pose = solve(scene, align_normal("contact: true, target-normal: " + normal));
      EXPECT_THAT(pose.point("A"), is_at(Vec3{0})) << normal;
      EXPECT_THAT(pose.normal("A"), is_along(y_axis)) << normal;
    }
  }
  const Asset wall =
      double_sided({{.name = "T", .mesh = box(Vec3{-5}, Vec3{5})}, {.name = "A", .at = {4, 0, 0}}});
  EXPECT_THAT(solve(wall, align_normal("target-normal: nearest")).normal("A"), is_along(x_axis));
}

TEST_F(Geometry, ReadsNoMeshThatNoRuleNeeds) {
  Asset scene = props_over(fold);
  scene.add({.name = "Broken", .mesh = {fold.positions, {0, 1, 99}}});
  expect_fold(scene);
}

TEST_F(Geometry, RefusesAMissingOrShortBuffer) {
  props_over(fold).save(dir / "scene.gltf");
  write("rules.yaml", seat);
  for (const char* damage : {"truncate -s 20 scene.bin", "rm scene.bin"}) {
    shell(damage);
    EXPECT_THAT(run("apply scene.gltf -r rules.yaml -o out/scene.gltf"),
                exits(2, {"scene.gltf", "/buffer"}));
    EXPECT_THAT(files_in("out"), IsEmpty());
  }
}

}  // namespace
}  // namespace gltfaim::test
