#include <set>

#include <glm/gtc/type_ptr.hpp>

#include "cli/cli.hpp"
#include "support/tinygltf.hpp"

namespace gltfaim::test {
namespace {

struct RealScenes : Cli {
  void SetUp() override { REQUIRE_SHARED(); }

  Exit apply_to(const fs::path& scene, const std::string& rules, const fs::path& output) {
    write("rules.yaml", rules);
    return run(fmt::format("apply {} -r rules.yaml -o {}", shell_word(scene.native()),
                           shell_word(output.native())));
  }

  /// Applies rules that must succeed, to out.glb.
  Asset result_of(const fs::path& scene, const std::string& rules) {
    fs::remove(dir / "out.glb");
    EXPECT_THAT(apply_to(scene, rules, "out.glb"), exits(0));
    return load("out.glb");
  }
};

struct Blender : RealScenes {
  /// Our result for one reference case, and Blender's.
  std::pair<Asset, Json> results(const std::string& name) {
    const fs::path folder = shared_dir() / "reference" / name;
    return {result_of(folder / "scene.glb", read_file(folder / "rules.yaml")),
            Json::parse(read_file(folder / "expected.json"))};
  }
};

TEST_F(Blender, AgreesOnEveryStaticCase) {
  for (const char* name :
       {"damped-track", "locked-track", "track-to-cameras-lights", "track-to-props",
        "track-to-x-axis", "terrain-below", "terrain-nearest"}) {
    SCOPED_TRACE(name);
    const auto [out, expected] = results(name);
    const Pose pose(out);
    ASSERT_FALSE(expected.at("nodes").empty());
    for (const auto& [node, local] : expected["nodes"].items()) {
      EXPECT_THAT(pose.rotation(node), is_turn(to_quat(local["rotation"]), expected["degrees"]))
          << node;
      EXPECT_THAT(pose.local(node).translation,
                  is_at(to_vec3(local["translation"]), expected["distance"]))
          << node;
    }
    expect_settled();
  }
}

TEST_F(Blender, AgreesOnBakedTracking) {
  const auto [out, expected] = results("track-to-baked");
  const Clip clip(out);
  ASSERT_FALSE(expected.at("samples").empty());
  for (const Json& sample : expected["samples"]) {
    const Pose pose = clip.at(sample["time"]);
    for (const auto& [node, rotation] : sample["world_rotation"].items()) {
      EXPECT_THAT(Trs::of(pose.world(node)).rotation,
                  is_turn(to_quat(rotation), expected["degrees"]))
          << node << " at " << sample["time"];
    }
  }
  expect_settled();
}

using Corpus = RealScenes;

const std::string anything_goes = "bake: none, instances: false, on-miss: skip, expect: any";

bool uses(const Asset& scene, const std::string& extension) {
  return scene.json.value("extensionsUsed", Json::array()).dump().find(extension) !=
         std::string::npos;
}

/// The last node that a rule can turn by editing numbers alone.
std::size_t turnable_node(const Asset& scene) {
  const Pose rest(scene);
  std::size_t index = scene.json["nodes"].size() - 1;
  const auto is_awkward = [&] {
    const Vec3 scale = glm::abs(rest.local(index).scale);
    const bool becomes_trs =
        scene.node(index).contains("matrix") && std::max({scale.x, scale.y, scale.z}) > 99;
    return scene.node(index).contains("skin") || becomes_trs ||
           !std::isnormal(glm::determinant(rest.world(index)));
  };
  while (is_awkward()) --index;
  return index;
}

TEST_F(Corpus, EveryFileChangesInOneRotationOnlyAndOnlyOnce) {
  for (const std::string& name : corpus_scenes()) {
    SCOPED_TRACE(name);
    const Asset scene = Asset::load(corpus(name));
    if (!scene.json.contains("nodes")) continue;
    const std::size_t node = turnable_node(scene);
    const std::string rules = rule("look-at", fmt::format("{{index: {}}}", node),
                                   "{direction: [3, 1, -2]}", "forward: +z, " + anything_goes);
    EXPECT_THAT(apply_to(corpus(name), rules, "out/" + name), exits(0));
    if (last.status != 0) continue;

    EXPECT_THAT(Pose(load("out/" + name)).direction(node), is_along({3, 1, -2}));
    EXPECT_TRUE(differ_only_in_turn(read_file(corpus(name)), read("out/" + name), node));
    EXPECT_TRUE(tinygltf_loads(dir / "out" / name) || !tinygltf_loads(corpus(name)));
    EXPECT_THAT(apply_to("out/" + name, rules, "again/" + name), exits(0));
  }
  EXPECT_EQ(snapshot(dir / "again"), snapshot(dir / "out"));
}

TEST_F(Corpus, GoesThroughInOneCommandTheSameForAnyJobsOrShards) {
  write("rules.yaml",
        rule("look-at", "{kind: [mesh, camera, light]}", "{point: [31, 17, -23]}", anything_goes));
  const std::string command = "apply " + shell_word(corpus("").native()) + " -r rules.yaml ";
  for (const char* flags : {"--out-dir serial -j 1", "--out-dir parallel -j 4",
                            "--out-dir shards --shard 2/2", "--out-dir shards --shard 1/2"}) {
    ASSERT_THAT(run(command + flags), exits(0));
  }
  const auto serial = snapshot(dir / "serial");
  for (const std::string& name : corpus_scenes()) EXPECT_TRUE(serial.contains(name)) << name;
  EXPECT_EQ(snapshot(dir / "parallel"), serial);
  EXPECT_EQ(snapshot(dir / "shards"), serial);
}

TEST_F(Corpus, EveryFileKeepsItsDataInTheOtherContainer) {
  const auto image_bytes = [](const Asset& scene, std::size_t index, const fs::path& file) {
    const Json& image = scene.json["images"].at(index);
    return image.contains("uri") ? fetch(image["uri"], file.parent_path())
                                 : scene.view(image["bufferView"]);
  };
  for (const std::string& name : corpus_scenes()) {
    SCOPED_TRACE(name);
    const fs::path output =
        (dir / name).replace_extension(name.ends_with(".gltf") ? ".glb" : ".gltf");
    EXPECT_THAT(
        apply_to(corpus(name), rule("look-at", "'No such*'", "{point: [0, 0, 0]}", "expect: any"),
                 output),
        exits(0));
    if (last.status != 0) continue;

    const Asset before = Asset::load(corpus(name));
    const Asset after = Asset::load(output);
    const auto count = [&](const char* array) {
      return before.json.contains(array) ? before.json[array].size() : 0;
    };
    for (std::size_t i = 0; i < count("images"); ++i) {
      EXPECT_TRUE(image_bytes(after, i, output) == image_bytes(before, i, corpus(name)))
          << "image " << i;
    }
    for (std::size_t i = 0; i < count("bufferViews") && !uses(before, "meshopt"); ++i) {
      EXPECT_TRUE(after.view(i) == before.view(i)) << "view " << i;
    }
    for (const auto& [key, value] : before.json.items()) {
      EXPECT_TRUE(key.starts_with("buffer") || key == "images" || after.json[key] == value) << key;
    }
  }
}

bool is_compressed(const Asset& scene) { return uses(scene, "meshopt") || uses(scene, "draco"); }

TEST_F(Corpus, EveryTriangleMeshServesAsASurfaceAsBruteForceFindsIt) {
  Random random(61);
  for (const std::string& name : corpus_scenes()) {
    SCOPED_TRACE(name);
    Asset scene = Asset::load(corpus(name));
    if (!scene.json.contains("meshes") || is_compressed(scene)) continue;
    for (const char* unneeded : {"images", "textures"}) scene.json.erase(unneeded);

    // For each mesh, a probe that hovers about one of its faces, and its distance to the nearest.
    const Pose rest(scene);
    std::map<std::size_t, Hit> expected;
    std::set<std::size_t> seen;
    std::string rules;
    for (std::size_t node = 0; node < scene.json["nodes"].size(); ++node) {
      if (!scene.node(node).contains("mesh") ||
          !seen.insert(scene.node(node)["mesh"].get<std::size_t>()).second)
        continue;
      const std::vector<Triangle> faces = triangles(scene, rest, node);
      if (faces.empty()) continue;
      const Triangle& face = faces[faces.size() / 2];
      const Vec3 place = face.a + glm::distance(face.a, face.b) * random.point(1);
      const std::size_t probe = scene.add({.at = place});
      expected[probe] = nearest(faces, place).value();
      rules += rule("align-normal", fmt::format("{{index: {}}}", probe),
                    fmt::format("{{index: {}}}", node),
                    "target-normal: nearest, contact: true, bake: none");
    }
    if (rules.empty()) continue;

    EXPECT_THAT(attempt(scene, rules), exits(0));
    if (last.status != 0) continue;
    const Pose before(scene);
    const Pose after(load("out.glb"));
    for (const auto& [probe, hit] : expected) {
      EXPECT_NEAR(glm::distance(after.point(probe), before.point(probe)), hit.distance,
                  1e-5 * (1 + glm::length(hit.point)));
    }
  }
}

TEST_F(Corpus, CompressedMeshesServeAsSurfaces) {
  for (const std::string& name : corpus_scenes()) {
    SCOPED_TRACE(name);
    Asset scene = Asset::load(corpus(name));
    if (!is_compressed(scene)) continue;
    const Vec3 far_off{0, 500, 0};
    scene.add({.name = "Probe", .at = far_off});
    attempt(scene, rule("align-normal", "Probe", "{kind: mesh}",
                        "target-normal: nearest, contact: true, bake: none"));
    if (uses(scene, "KHR_meshopt_compression") && last.status != 0) {
      EXPECT_THAT(last, exits(2, {"meshoptimizer 1.0"}));
      continue;
    }
    ASSERT_THAT(last, exits(0));
    EXPECT_THAT(Pose(load("out.glb")).point("Probe"), is_at(Vec3{0}, 100));
  }
}

/// The centre of the underside of a node's mesh, from the bounds that its accessors declare.
Vec3 underside(const Asset& asset, std::size_t node) {
  const auto vector_of = [](const Json& list) {
    return glm::make_vec3(list.get<std::vector<double>>().data());
  };
  Vec3 low{1e30};
  Vec3 high{-1e30};
  const Json& mesh = asset.json["meshes"][asset.node(node)["mesh"].get<std::size_t>()];
  for (const Json& primitive : mesh["primitives"]) {
    const Json& bounds =
        asset.json["accessors"][primitive["attributes"]["POSITION"].get<std::size_t>()];
    low = glm::min(low, vector_of(bounds["min"]));
    high = glm::max(high, vector_of(bounds["max"]));
  }
  return {(low.x + high.x) / 2, low.y, (low.z + high.z) / 2};
}

TEST_F(Corpus, TreesAndHousesSitOnTheirGround) {
  // The origins of the trees lie far from their meshes.
  for (const auto& [name, props, ground, pivot] : std::vector<std::array<std::string, 4>>{
           {"LowPolyTerrain/terrain.glb", "^Arbol", "Terreno", "bottom"},
           {"TruckTown/town_model.gltf", "^House[0-9]+$", "Terrain", "origin"}}) {
    const Asset out =
        result_of(corpus(name), rule("align-normal", "{regex: '" + props + "'}", ground,
                                     "target-normal: below, contact: true, pivot: " + pivot));
    const Pose after(out);
    const std::vector<Triangle> faces = triangles(out, after, ground);
    int seated = 0;
    for (std::size_t node = 0; node < out.json["nodes"].size(); ++node) {
      if (!testing::Value(out.node(node).value("name", ""), testing::ContainsRegex(props)))
        continue;
      const Vec3 foot = after.point(node, pivot == "bottom" ? underside(out, node) : Vec3{0});
      const Hit hit = cast_ray(faces, foot + 0.01 * y_axis, -y_axis).value();
      EXPECT_THAT(foot, is_at(hit.point, 1e-4)) << name << node;
      EXPECT_THAT(after.normal(node), is_along(hit.normal)) << name << node;
      ++seated;
    }
    EXPECT_GE(seated, 10) << name;
    expect_settled();
  }
}

TEST_F(Corpus, OneRuleAimsBlendersWrappedLightsAndCamera) {
  const Pose after(result_of(corpus("BlenderOrientationLights/Lights.glb"),
                             rule("look-at", "['Spot*', Sun, Camera]", "Cube")));
  for (const std::string name : {"Spot", "Spot.001", "Sun", "Camera"}) {
    EXPECT_LT(after.miss_deg(name + "_Orientation", "Cube", -z_axis), exact_deg) << name;
  }
}

TEST_F(Corpus, OneRulePairsArrowsWithTargets) {
  const Pose after(result_of(corpus("OrientationTest/OrientationTest.gltf"),
                             rule("look-at", "'Arrow*'", "'Target${1}'")));
  for (const std::string suffix : {"X1", "X2", "Y1", "Y2", "Z1", "Z2"}) {
    EXPECT_LT(after.miss_deg("Arrow" + suffix, "Target" + suffix), exact_deg) << suffix;
  }
}

TEST_F(Corpus, BonesAndBarrelsTrackInEveryClip) {
  const Vec3 target{120, 80, 300};
  for (const auto& [name, node] : {std::pair{"Cannon/cannon.glb", "cannon"},
                                   {"Fox/Fox.gltf", "b_Head_05"},
                                   {"Mannequiny/mannequiny.glb", "head"}}) {
    const Asset out = result_of(corpus(name), rule("look-at", node, "{point: " + yaml(target) + "}",
                                                   "forward: +x, bake: all"));
    for (std::size_t index = 0; index < out.json["animations"].size(); ++index) {
      const Clip clip(out, index);
      for (const double time_s : clip.probe_times(100)) {
        const Pose pose = clip.at(time_s);
        ASSERT_THAT(pose.direction(node, x_axis), is_along(target - pose.point(node), baked_deg))
            << name << ", clip " << index << " at " << time_s;
      }
    }
    expect_settled();
  }
}

}  // namespace
}  // namespace gltfaim::test
