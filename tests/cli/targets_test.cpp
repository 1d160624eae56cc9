#include <algorithm>

#include "cli/cli.hpp"

namespace gltfaim::test {
namespace {

using Targets = Cli;
using MovingTargets = Cli;

/// Returns the middle, the top or the bottom of the box around some faces, in the axes of `frame`.
Vec3 box_point(const std::vector<Triangle>& faces, double height_share,
               const Mat4& frame = Mat4{1}) {
  const Mat4 into_frame = glm::inverse(frame);
  Vec3 low{1e300};
  Vec3 high{-1e300};
  for (const Triangle& face : faces) {
    for (const Vec3& corner : {face.a, face.b, face.c}) {
      low = glm::min(low, Vec3(into_frame * glm::dvec4(corner, 1)));
      high = glm::max(high, Vec3(into_frame * glm::dvec4(corner, 1)));
    }
  }
  return frame * glm::dvec4(glm::mix(low, high, Vec3{0.5, height_share, 0.5}), 1);
}

void expect_aimed(const Pose& pose, const Ref& source, const Vec3& point,
                  double degrees = exact_deg) {
  EXPECT_THAT(pose.direction(source), is_along(point - pose.point(source), degrees));
}

/// Adds a lumpy mesh, each vertex of which follows up to three of the joints.
void add_skinned_lump(Asset& scene, const Ref& parent, const std::vector<double>& joints,
                      Random& random) {
  const Mesh lump = random.terrain(9, 1);
  std::vector<double> slots;
  std::vector<double> weights;
  for (const Vec3& vertex : lump.positions) {
    const double first = std::clamp(0.5 + vertex.x, 0.0, 1.0);
    const double second = (1 - first) * random.number(0, 1);
    slots.insert(slots.end(), {0, 1, 2, 0});
    weights.insert(weights.end(), {first, second, 1 - first - second, 0});
  }
  const std::size_t node = scene.add({.parent = parent, .mesh = lump});
  Json attributes{{"JOINTS_0", scene.add_accessor(slots, "VEC4", {Component::u8})},
                  {"WEIGHTS_0", scene.add_accessor(weights, "VEC4")}};
  scene.json["meshes"].back()["primitives"][0]["attributes"].update(attributes);
  scene.json["skins"].push_back({{"joints", std::vector<int>(joints.begin(), joints.end())}});
  scene.node(node)["skin"] = scene.json["skins"].size() - 1;
}

TEST_F(Targets, OfferTheNearestPointOfTheirJoinedSurface) {
  Random random(41);
  Asset scene{
      {.name = "T1", .mesh = random.terrain(4, 3)},
      {.name = "T2", .at = {5, 0, 0}, .rotation = rz(70), .scale = {1, 2, -1}, .mesh = square(2)}};
  std::vector<std::size_t> signs;
  signs.reserve(30);
  for (int i = 0; i < 30; ++i) signs.push_back(random.add_nested(scene, fmt::format("S{}", i)));
  const Pose after = solve(scene, rule("look-at", "S*", "T*", "at: nearest"));
  std::vector<Triangle> surface = triangles(scene, after, "T1");
  std::ranges::copy(triangles(scene, after, "T2"), std::back_inserter(surface));
  for (const std::size_t sign : signs)
    expect_aimed(after, sign, nearest(surface, after.point(sign))->point);
  expect_settled();
  expect_refused(aiming(x_axis), look_at("at: nearest"), {"no surface"});
}

TEST_F(Targets, AreJoinedInOneWorldBox) {
  const Asset scene{
      {.name = "A", .at = {0, 1, -9}},
      {.name = "T1", .at = {4, 0, 0}, .rotation = rz(45), .mesh = box(Vec3{-1}, Vec3{1})},
      {.name = "T2", .at = {-2, 3, 1}, .mesh = square(0.5)},
      {.name = "T3", .at = {50, 50, 50}}};
  const double corner = std::sqrt(2.0);
  for (const auto& [at, height] :
       {std::pair{"center", (3 - corner) / 2}, {"top", 3}, {"bottom", -corner}}) {
    expect_aimed(solve(scene, rule("look-at", "A", "T*", fmt::format("pick: joined, at: {}", at))),
                 "A", {(1.5 + corner) / 2, height, 0.25});
  }
  expect_refused(scene, rule("look-at", "A", "T*", "pick: joined"), {"at: center"});
  expect_refused(scene, rule("look-at", "A", "T3", "pick: joined, at: top"), {"no geometry"});
}

TEST_F(Targets, MayBeASunThatLightsShineFrom) {
  const Asset scene{
      {.name = "Panel"},
      {.name = "Camera", .carries = Carries::camera},
      {.name = "Light", .carries = Carries::directional},
      {.name = "Wrapper"},
      {.name = "Inner", .parent = "Wrapper", .rotation = rx(-90), .carries = Carries::spot}};
  const std::string sun = "{azimuth: 120, elevation: 30}";
  const Vec3 toward{0.75, 0.5, -std::sqrt(3.0) / 4};
  const Pose aimed = solve(scene, rule("look-at", "'/*'", sun));
  EXPECT_THAT(aimed.direction("Panel"), is_along(toward));
  EXPECT_THAT(aimed.direction("Camera", -z_axis), is_along(toward));
  EXPECT_THAT(aimed.direction("Light", -z_axis), is_along(-toward));
  EXPECT_THAT(aimed.direction("Inner", -z_axis), is_along(-toward));

  EXPECT_THAT(solve(scene, rule("align-normal", "Panel", sun)).normal("Panel"), is_along(toward));
  for (const char* keys : {"", "normal: -z", "normal: +z"}) {
    EXPECT_THAT(solve(scene, rule("align-normal", "Light", sun, keys)).direction("Light"),
                is_along(toward))
        << keys;
  }
  expect_refused(scene, rule("look-at", "Panel", "{azimuth: 10}"), {"elevation"});
}

TEST_F(Targets, TakeTheirVectorFromEachSourcesExtras) {
  const Asset scene{{.name = "A", .at = x_axis, .extras = R"({"aim": [1, 2, 3e0]})"},
                    {.name = "B", .extras = R"({"aim": [-4, 0, 0], "none": [0, 0, 0]})"},
                    {.name = "C", .extras = R"({"far": {"aim": [1, 2, "3"]}})"}};
  const Pose at_points = solve(scene, rule("look-at", "{has: aim}", "{point: '${extras.aim}'}"));
  EXPECT_THAT(at_points.direction("A"), is_along({0, 2, 3}));
  EXPECT_THAT(at_points.direction("B"), is_along(-x_axis));
  EXPECT_THAT(solve(scene, rule("align-normal", "A", "{direction: '${extras.aim}'}")).normal("A"),
              is_along({1, 2, 3}));
  expect_refused(scene, rule("look-at", "{has: far.aim}", "{point: '${extras.far.aim}'}"),
                 {"'C'", "no vector"});
  expect_refused(scene, rule("look-at", "B", "{direction: '${extras.none}'}"), {"zero vector"});
  expect_refused(scene, rule("look-at", "A", "{point: '${name}'}"), {"whole"});
}

TEST_F(Targets, AreSelectedByKeysSwitchesAndPointLights) {
  const Asset scene{{.name = "A", .carries = Carries::point, .extras = R"({"on": 1})"},
                    {.name = "B", .carries = Carries::spot, .extras = R"({"on": true, "x": null})"},
                    {.name = "C", .extras = R"({"on": 0.0, "y": []})"},
                    {.name = "D", .extras = R"({"on": "1"})"}};
  for (const auto& [selector, names] : {std::pair{"{kind: point}", "A"},
                                        {"{extras: {on: true}}", "AB"},
                                        {"{extras: {on: false}}", "C"},
                                        {"{extras: {on: 1}}", "AD"},
                                        {"{has: [x, y]}", "BC"},
                                        {"{has: on, not: {has: x}}", "ACD"}}) {
    apply(scene, rule("look-at", selector, "{direction: +x}"));
    std::string found;
    const Json nodes = report()["nodes"];
    for (const Json& node : nodes) found += node["name"].get<std::string>();
    EXPECT_EQ(found, names) << selector;
  }
}

TEST_F(MovingTargets, HaveTheBoxOfTheirSkinsAndChildren) {
  Random random(42);
  Asset scene{{.name = "T", .rotation = ry(30), .scale = {1, 2, 1}},
              {.name = "Hips", .parent = "T"},
              {.name = "Arm", .parent = "Hips", .at = x_axis},
              {.name = "Loose", .at = -z_axis},
              {.name = "Hat", .parent = "Arm", .scale = Vec3{0.5}, .mesh = box(Vec3{0}, Vec3{1})},
              {.parent = "T", .mesh = square(0.3)},
              {.name = "A", .at = {0, 1, -6}}};
  add_skinned_lump(scene, "T", {1, 2, 3}, random);
  scene.add_channel({.node = "Hips", .times = {0, 1}, .values = flat({Vec3{0}, {3, 0.5, 0}})});
  scene.add_channel({.node = "Arm",
                     .path = "rotation",
                     .times = {0, 1},
                     .values = flat_turns({no_turn, rz(100) * rx(70)})});
  scene.add_channel(
      {.node = "T", .path = "rotation", .times = {0, 1}, .values = flat_turns({ry(30), ry(-20)})});
  for (const auto& [keys, share] :
       {std::pair{"at: center", 0.5}, {"at: top", 1}, {"at: bottom, pick: joined", 0}}) {
    SCOPED_TRACE(keys);
    const Clip clip(apply(scene, look_at(fmt::format("bake: all, {}", keys))));
    EXPECT_THAT(last, has_no_warning());
    for (const double time_s : clip.probe_times(40)) {
      const Pose pose = clip.at(time_s);
      const Mat4 frame = share == 0 ? Mat4{1} : pose.world("T");
      expect_aimed(pose, "A", box_point(triangles(scene, pose, "T"), share, frame), baked_deg);
    }
    expect_settled();
  }
}

TEST_F(MovingTargets, MoveWithTheirJointsAloneIfSkinned) {
  Random random(43);
  Asset scene{{.name = "J0"},
              {.name = "J1"},
              {.name = "J2"},
              {.name = "T"},
              {.name = "A", .at = {0, 3, -6}}};
  add_skinned_lump(scene, "T", {0, 1, 2}, random);
  Asset walking = scene;
  scene.add_channel({.node = "T", .times = {0, 1}, .values = flat({Vec3{0}, {9, 0, 0}})});
  for (const std::string& rules : {look_at("at: center, bake: all"), look_at("at: center"),
                                   align_normal("contact: true, bake: all")}) {
    EXPECT_EQ(apply(scene, rules).json["animations"][0]["channels"].size(), 1) << rules;
    EXPECT_THAT(last, has_no_warning());
  }
  walking.add_channel({.node = "J1", .times = {0, 1}, .values = flat({Vec3{0}, {9, 0, 0}})});
  EXPECT_THAT(attempt(walking, look_at("at: center")), warns({"not solved in it"}));
  EXPECT_THAT(attempt(walking, look_at("at: nearest, bake: all")), warns({"read at rest"}));
}

TEST_F(MovingTargets, AreEachPickedWhileTheyAreNearest) {
  constexpr int count = 24;
  Random random(44);
  Asset scene{{.name = "Ship"}};
  scene.add_channel({.node = "Ship",
                     .path = "rotation",
                     .times = {0, 2},
                     .values = flat_turns({no_turn, ry(50)})});
  scene.add_channel(
      {.node = "Ship", .path = "scale", .times = {0, 2}, .values = flat({Vec3{1}, Vec3{1.3}})});
  for (int i = 0; i < count; ++i) {
    const std::size_t node =
        scene.add({.name = fmt::format("N{}", i),
                   .parent = i % 2 == 0 ? std::optional<Ref>("Ship") : std::nullopt,
                   .at = random.point(5)});
    const bool is_spline = i % 3 == 0;
    std::vector<Vec3> values(is_spline ? 6 : 2);
    for (Vec3& value : values) value = random.point(5);
    scene.add_channel({.node = node,
                       .times = {random.number(0, 0.5), random.number(1.5, 2)},
                       .values = flat(values),
                       .interpolation = is_spline ? "CUBICSPLINE"
                                        : i == 1  ? "STEP"
                                                  : "LINEAR"});
  }
  const Clip clip(apply(scene, rule("look-at", "N*", "N*", "pick: nearest, bake: all")));
  for (const double time_s : clip.probe_times(150)) {
    const Pose pose = clip.at(time_s);
    std::vector<Vec3> places;
    for (int i = 1; i <= count; ++i) places.push_back(pose.point(i));
    for (int i = 1; i <= count; ++i) {
      const Vec3 from = pose.point(i);
      const auto away = [&](const Vec3& place) { return glm::distance(place, from); };
      std::ranges::partial_sort(places, places.begin() + 3, {}, away);
      if (away(places[2]) - away(places[1]) > 0.03) expect_aimed(pose, i, places[1], baked_deg);
    }
  }
}

TEST_F(MovingTargets, ArePickedHoweverBrieflyInALongClip) {
  // The second target passes within reach for 0.28 s of an hour.
  Asset scene{{.name = "A"}, {.name = "T1", .at = {0, 0, 1.01}}, {.name = "T2", .at = x_axis}};
  scene.add_channel(
      {.node = "T2", .times = {0, 3600}, .values = flat({{-1234.5, 0, -1}, {2365.5, 0, -1}})});
  const Clip clip(apply(scene, rule("look-at", "A", "T*", "pick: nearest, bake: all")));
  EXPECT_LT(clip.at(1234.3).miss_deg("A", "T1"), baked_deg);
  EXPECT_LT(clip.at(1234.5).miss_deg("A", "T2"), baked_deg);
  EXPECT_LT(clip.at(1234.7).miss_deg("A", "T1"), baked_deg);
}

TEST_F(MovingTargets, AreSearchedWhereverEachTileIsCarried) {
  Asset scene{{.name = "Root"},
              {.name = "T1", .parent = "Root", .mesh = square(1)},
              {.name = "T2", .parent = "Root", .at = {2, 1, 0}, .mesh = square(1)},
              {.name = "T3", .parent = "Root", .mesh = square(1)},
              {.name = "T4", .at = {6, -1, 0}, .mesh = square(1)}};
  for (int i = 0; i < 4; ++i) scene.add({.name = fmt::format("A{}", i), .at = {2 * i, 9, 0}});
  scene.add_channel({.node = "Root", .times = {0, 1}, .values = flat({Vec3{0}, y_axis})});
  scene.add_channel({.node = "T3", .times = {0, 1}, .values = flat({{4, 0, 0}, {4, 2, 0}})});
  scene.node("T3")["translation"] = {4, 0, 0};
  const Pose half_way = Clip(apply(scene, rule("align-normal", "A*", "T*",
                                               "target-normal: below, contact: true, bake: all")))
                            .at(0.5);
  for (const auto& [name, height] : {std::pair{"A0", 0.5}, {"A1", 1.5}, {"A2", 1.5}, {"A3", -1}}) {
    EXPECT_NEAR(half_way.point(name).y, height, 1e-3) << name;
  }
}

}  // namespace
}  // namespace gltfaim::test
