#include <algorithm>
#include <memory>

#include <stb_image.h>
#include <stb_image_write.h>

#include "cli/cli.hpp"

namespace gltfaim::test {
namespace {

using Rgb = glm::ivec3;
using Place = glm::dvec2;

// Hues, told apart by wide margins, so that shading and the exact palette do not matter.
using Hue = bool (*)(Rgb);
bool red(Rgb c) { return c.r > 120 && c.r > 2.5 * c.g && c.r > 2.5 * c.b; }
bool green(Rgb c) { return c.g > 120 && c.g > 1.6 * c.r && c.g > 1.6 * c.b; }
bool orange(Rgb c) { return c.r > 200 && c.g > 120 && c.g < 180 && c.b < 70; }
bool azure(Rgb c) { return c.b > 200 && c.g > 130 && c.r < 90; }
bool purple(Rgb c) { return c.r > 70 && c.b > 70 && c.r > 1.5 * c.g && c.b > 1.5 * c.g; }
bool pale_yellow(Rgb c) { return c.r > 190 && c.g > 180 && c.b < c.g - 50; }
bool white(Rgb c) { return std::min({c.r, c.g, c.b}) > 215; }

/// The pixels of one hue in a view.
struct Patch {
  int count = 0;
  Place low{HUGE_VAL};
  Place high{-HUGE_VAL};

  [[nodiscard]] Place center() const { return (low + high) / 2.0; }
  [[nodiscard]] Place extent() const { return high - low + 1.0; }
};

/// A decoded PNG, or a part of one.
class Picture {
 public:
  explicit Picture(const std::string& png) {
    pixels_.reset(
        stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(png.data()),
                              static_cast<int>(png.size()), &stride_, &size_.y, nullptr, STBI_rgb),
        stbi_image_free);
    if (!png.starts_with("\x89PNG") || !pixels_) throw std::runtime_error("not a PNG");
    size_.x = stride_;
  }

  // The views, without the captions above and the key below.
  [[nodiscard]] Picture only_view() const { return column(0, 1); }
  [[nodiscard]] Picture before() const { return column(0, 2); }
  [[nodiscard]] Picture after() const { return column(1, 2); }

  [[nodiscard]] Place size() const { return size_; }
  [[nodiscard]] int count(Hue hue) const { return find(hue).count; }
  [[nodiscard]] Patch find(Hue hue) const {
    Patch patch;
    for (int y = 0; y < size_.y; ++y) {
      for (int x = 0; x < size_.x; ++x) {
        const stbi_uc* pixel =
            pixels_.get() + 3 * (std::ptrdiff_t{corner_.y + y} * stride_ + corner_.x + x);
        if (!hue({pixel[0], pixel[1], pixel[2]})) continue;
        patch = {patch.count + 1, min(patch.low, Place(x, y)), max(patch.high, Place(x, y))};
      }
    }
    return patch;
  }

 private:
  [[nodiscard]] Picture column(int index, int count) const {
    constexpr int caption_height = 48;
    Picture part = *this;
    part.size_ = {size_.x / count, size_.y - 2 * caption_height};
    part.corner_ = {index * part.size_.x, caption_height};
    return part;
  }

  std::shared_ptr<stbi_uc> pixels_;
  int stride_ = 0;
  glm::ivec2 corner_{0};
  glm::ivec2 size_{0};
};

/// Pixels by which a patch may be off: the views stand a gutter apart, and edges are smoothed.
constexpr double slack_px = 8;

Mesh cube_mesh(double half) { return box(Vec3(-half), Vec3(half)); }

Json& primitive_of(Asset& scene, const Ref& node) {
  return scene.json["meshes"][scene.node(node).at("mesh").get<std::size_t>()]["primitives"][0];
}

void set_material(Asset& scene, const Ref& node, const Json& material) {
  primitive_of(scene, node)["material"] = scene.json["materials"].size();
  scene.json["materials"].push_back(material);
}

void paint_purple(Asset& scene, const Ref& node) {
  set_material(scene, node, R"({"pbrMetallicRoughness": {"baseColorFactor": [1, 0, 1, 1]}})"_json);
}

void set_texture(Asset& scene, const Ref& node, const Json& image) {
  scene.json["images"] = Json::array({image});
  scene.json["textures"] = R"([{"source": 0}])"_json;
  set_material(scene, node, R"({"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}})"_json);
}

/// A grey cube A that faces away from a purple cube T.
Asset two_cubes(const Vec3& place = Vec3(0)) {
  Asset scene{{.name = "A", .at = place, .mesh = cube_mesh(0.5)},
              {.name = "T", .at = place + Vec3(5, 0, -1), .mesh = cube_mesh(0.5)}};
  paint_purple(scene, "T");
  return scene;
}

/// A camera A that has the purple cube T to the right of its view's centre.
Asset camera_and_cube(const Json& camera) {
  Asset scene{{.name = "A", .carries = Carries::camera},
              {.name = "T", .at = {2, 0, -10}, .mesh = cube_mesh(0.5)}};
  paint_purple(scene, "T");
  scene.json["cameras"][0] = camera;
  return scene;
}

const Json perspective = R"({"type": "perspective",
    "perspective": {"yfov": 0.6, "aspectRatio": 1.5, "znear": 0.1}})"_json;

struct Preview : Cli {
  /// With no rules, the picture has one view. Throws if the program fails.
  Picture draw(const Asset& scene, const std::string& rules = "", const std::string& flags = "") {
    stage(scene, rules);
    const std::string rule_flag = rules.empty() ? "" : "-r rules.yaml ";
    if (run("preview scene.glb -o out.png " + rule_flag + flags).status != 0) {
      throw std::runtime_error(testing::PrintToString(last));
    }
    return Picture(read("out.png"));
  }

  /// A's line misses and then meets, and T is large enough to recognise.
  static void expect_legible(const Picture& picture) {
    EXPECT_GT(picture.before().count(red), 100);
    EXPECT_EQ(picture.before().count(green), 0);
    EXPECT_GT(picture.after().count(green), 100);
    EXPECT_EQ(picture.after().count(red), 0);
    EXPECT_GT(picture.after().count(purple), 2000);
  }
};

TEST_F(Preview, ALineIsRedWhileItMissesAndGreenOnceItReachesItsTarget) {
  const Picture picture = draw(two_cubes(), look_at());
  expect_legible(picture);
  const Patch line = picture.after().find(green);
  const Patch target = picture.after().find(purple);
  EXPECT_GT(line.extent().x, picture.after().size().x / 3);
  EXPECT_NEAR(line.high.x, target.center().x, 2 * slack_px);
  EXPECT_THAT(files_in("."), ElementsAre("out.png", "rules.yaml", "scene.glb"));
}

TEST_F(Preview, ALineThatItsRuleHoldsBackIsOrange) {
  const Picture after = draw(two_cubes(), look_at("limit: 30")).after();
  EXPECT_GT(after.count(orange), 100);
  EXPECT_EQ(after.count(green), 0);
}

TEST_F(Preview, AHingedLineIsGreenOnceItFacesItsTarget) {
  Asset scene = two_cubes();
  scene.node("T")["translation"] = {5, 2, -1};
  const Picture picture = draw(scene, look_at("hinge: up"));
  expect_legible(picture);
  EXPECT_EQ(picture.after().count(orange), 0);
}

TEST_F(Preview, ANormalIsDrawnLikeALineOfSight) {
  Asset scene{{.name = "A", .at = y_axis, .rotation = rz(50), .mesh = cube_mesh(0.3)},
              {.name = "T", .mesh = square(2)}};
  paint_purple(scene, "T");
  expect_legible(draw(scene, align_normal("target-normal: below, contact: true")));
}

TEST_F(Preview, BothSidesShareOneViewpoint) {
  const Picture picture = draw(two_cubes(), look_at());
  const Patch before = picture.before().find(purple);
  const Patch after = picture.after().find(purple);
  EXPECT_LT(distance(before.low, after.low), slack_px);
  EXPECT_LT(distance(before.high, after.high), slack_px);
}

TEST_F(Preview, OnlyWhatTurnsIsHighlighted) {
  const Picture after = draw(two_cubes(), look_at()).after();
  EXPECT_GT(after.count(azure), 200);
  EXPECT_LT(after.find(azure).high.x, after.find(purple).low.x);

  const Picture settled = draw(apply(two_cubes(), look_at()), look_at());
  EXPECT_EQ(settled.after().count(azure), 0);
  EXPECT_GT(settled.before().count(green), 100);
}

TEST_F(Preview, TheSameInputGivesTheSameBytes) {
  draw(two_cubes(), look_at());
  const std::string first = read("out.png");
  draw(two_cubes(), look_at());
  EXPECT_TRUE(read("out.png") == first);
}

TEST_F(Preview, AModelOfAnySizeFillsItsFrame) {
  for (const double scale : {1e-6, 1.0, 1e9}) {
    SCOPED_TRACE(scale);
    Asset scene{{.name = "T", .scale = Vec3(scale), .mesh = cube_mesh(1)}};
    paint_purple(scene, "T");
    const Picture view = draw(scene).only_view();
    const Patch model = view.find(purple);
    EXPECT_THAT(model.extent().y / view.size().y,
                testing::AllOf(testing::Gt(0.75), testing::Lt(0.98)));
    EXPECT_LT(distance(model.center(), view.size() / 2.0), view.size().y / 10);
  }
}

TEST_F(Preview, EarthSizedCoordinatesChangeNothing) {
  const Patch near = draw(two_cubes(), look_at()).after().find(purple);
  const Patch far = draw(two_cubes({4e6, 3e6, -4e6}), look_at()).after().find(purple);
  EXPECT_NEAR(far.count, near.count, 0.02 * near.count);
}

TEST_F(Preview, AHugeGroundDoesNotShrinkWhatStandsOnIt) {
  Asset scene = two_cubes();
  scene.add({.name = "Ground", .at = {0, -0.5, 0}, .mesh = square(5000)});
  expect_legible(draw(scene, look_at()));
  EXPECT_GT(draw(scene).only_view().count(purple), 2000);
}

TEST_F(Preview, ADistantTargetDoesNotShrinkItsSource) {
  Asset scene = two_cubes();
  scene.node("T")["translation"] = {5000, 0, 0};
  const Picture after = draw(scene, look_at()).after();
  EXPECT_GT(after.find(azure).extent().y, 50);
  EXPECT_GT(after.count(green), 100);
}

TEST_F(Preview, AClosedRoomIsCutOpen) {
  Asset scene = two_cubes();
  scene.add({.name = "Outside", .mesh = box({-3, -1, -4}, {8, 3, 3})});
  scene.add({.name = "Inside", .mesh = box({-2.8, -0.8, -3.8}, {7.8, 2.8, 2.8})});
  set_material(scene, "Inside", {{"doubleSided", true}});
  expect_legible(draw(scene, look_at()));
}

TEST_F(Preview, ACrowdOfSpecksGetsACloseUp) {
  Asset scene{{.name = "A", .mesh = cube_mesh(0.5)}};
  std::vector<Trs> crowd;
  for (int x = 0; x < 1000; x += 5) {
    for (int z = 0; z < 1000; z += 10) crowd.push_back({Vec3(x, 0, z)});
  }
  scene.add_instances("A", crowd);
  const Picture picture =
      draw(scene, rule("look-at", "A", "{direction: [1, 0, 1]}", "instances: true"));
  EXPECT_GT(picture.after().count(azure), 2000);
  EXPECT_GT(picture.after().count(green), 1000);
  EXPECT_LT(picture.after().count(green), 30'000);
}

TEST_F(Preview, CamerasAndLightsHaveMarkers) {
  EXPECT_EQ(draw({{.name = "Empty"}}).only_view().count(pale_yellow), 0);
  for (const Carries light : {Carries::spot, Carries::point, Carries::directional}) {
    EXPECT_GT(draw({{.carries = light}}).only_view().count(pale_yellow), 20);
  }
  EXPECT_GT(draw({{.name = "A", .carries = Carries::camera}}).only_view().count(white),
            draw({{.name = "A"}}).only_view().count(white) + 30);
}

TEST_F(Preview, ScenesWithNoMeshOrNoNodeAreDrawn) {
  EXPECT_GT(draw(aiming({3, 1, 0}), look_at()).after().count(green), 100);
  EXPECT_GT(draw(Asset{}).size().x, 0);
}

TEST_F(Preview, AnotherSceneShowsOnlyWhenTheRulesReachIntoIt) {
  Asset scene = two_cubes();
  scene.add({.name = "Other", .mesh = cube_mesh(20)});
  scene.json["scenes"] = R"([{"nodes": [2]}, {"nodes": [0, 1]}])"_json;
  expect_legible(draw(scene, look_at()));
  scene.node("Other")["scale"] = {0.01, 0.01, 0.01};
  EXPECT_EQ(draw(scene).only_view().count(purple), 0);
}

TEST_F(Preview, TexturesAndVertexColoursShow) {
  Asset scene{{.name = "T", .mesh = {.positions = {{-1, 0, 0}, {1, 0, 0}, {0, 2, 0}}}}};
  Asset tinted = scene;
  primitive_of(tinted, "T")["attributes"]["COLOR_0"] =
      tinted.add_accessor({1, 0, 1, 1, 0, 1, 1, 0, 1}, "VEC3");
  EXPECT_GT(draw(tinted).only_view().count(purple), 10'000);

  const std::array<stbi_uc, 6> red_then_green{255, 0, 0, 0, 255, 0};
  stbi_write_png((dir / "two.png").c_str(), 2, 1, STBI_rgb, red_then_green.data(), 0);
  set_texture(scene, "T", {{"uri", "two.png"}});
  primitive_of(scene, "T")["attributes"]["TEXCOORD_0"] =
      scene.add_accessor({0, 0, 1, 0, 0.5, 1}, "VEC2");
  const Picture view = draw(scene).only_view();
  EXPECT_GT(std::min(view.count(red), view.count(green)), 10'000);
  EXPECT_LT(view.find(red).center().x, view.find(green).center().x);
}

TEST_F(Preview, WhatCannotBeReadOfAMaterialIsDoneWithout) {
  write("damaged.png", "\x89PNG\r\n\x1a\n and no more");
  for (const Json& image : R"([{"uri": "missing.png"}, {"uri": "damaged.png"}, {}])"_json) {
    Asset scene = two_cubes();
    set_texture(scene, "A", image);
    expect_legible(draw(scene, look_at()));
  }
  for (const Json& material : R"([7, {"pbrMetallicRoughness": {"baseColorFactor": "red"}},
           {"pbrMetallicRoughness": {"baseColorTexture": {"index": 99}}}])"_json) {
    Asset scene = two_cubes();
    set_material(scene, "A", material);
    expect_legible(draw(scene, look_at()));
  }
}

TEST_F(Preview, ACameraSeesItsTargetMoveToTheCentre) {
  const Picture picture = draw(camera_and_cube(perspective), look_at(), "--camera A");
  const Place size = picture.before().size();
  const double pixels_per_slope = size.x / 2 / (1.5 * std::tan(0.3));
  EXPECT_NEAR(picture.before().find(purple).center().x, size.x / 2 + 0.2 * pixels_per_slope,
              slack_px);
  EXPECT_LT(distance(picture.after().find(purple).center(), size / 2.0), slack_px);
}

TEST_F(Preview, AnOrthographicCameraKeepsSizes) {
  const Json camera = R"({"type": "orthographic",
      "orthographic": {"xmag": 4, "ymag": 2, "znear": 0, "zfar": 50}})"_json;
  const Picture view = draw(camera_and_cube(camera), "", "--camera A").only_view();
  const Patch face = view.find(purple);
  EXPECT_LT(distance(face.extent(), Place(view.size().x / 8)), slack_px);
  EXPECT_NEAR(face.center().x, 0.75 * view.size().x, slack_px);
}

TEST_F(Preview, ACameraSeesNeitherThroughWallsNorBeyondItsFarPlane) {
  Asset walled = camera_and_cube(perspective);
  walled.add({.name = "Wall", .mesh = box({-9, -9, -5}, {9, 9, -4})});
  EXPECT_EQ(draw(walled, "", "--camera A").only_view().count(purple), 0);

  Asset short_sighted = camera_and_cube(perspective);
  short_sighted.json["cameras"][0]["perspective"]["zfar"] = 5;
  EXPECT_EQ(draw(short_sighted, "", "--camera A").only_view().count(purple), 0);
}

TEST_F(Preview, ACameraThatIsNotValidGetsAWarningAndAnOrdinaryLens) {
  for (const Json& camera : R"([{}, {"type": "perspective", "perspective": {"yfov": 0}},
           {"type": "orthographic", "orthographic": {"xmag": "wide", "ymag": 1}}])"_json) {
    EXPECT_GT(draw(camera_and_cube(camera), "", "--camera A").only_view().count(purple), 2000);
    EXPECT_THAT(last, warns({"/cameras/0"}));
  }
}

}  // namespace
}  // namespace gltfaim::test
