#include "cli/cli.hpp"

namespace gltfaim::test {
namespace {

using AlignNormal = Cli;

/// Two slopes that meet in a ridge along z, at height 1. The one toward -x is the larger.
const Mesh roof{{{-3, -2, -2}, {-3, -2, 2}, {0, 1, 2}, {0, 1, -2}, {1, 0, 2}, {1, 0, -2}},
                {3, 2, 4, 3, 4, 5, 0, 1, 2, 0, 2, 3}};
const Vec3 left_slope{-1, 1, 0};
const Vec3 right_slope{1, 1, 0};

/// The plane y = x.
const Mesh ramp{{{-4, -4, -4}, {-4, -4, 4}, {4, 4, 4}, {4, 4, -4}}, {0, 1, 2, 0, 2, 3}};

Asset prop_over(const Mesh& ground, const Vec3& at) {
  return {{.name = "A", .at = at}, {.name = "T", .mesh = ground}};
}

TEST_F(AlignNormal, TakesTheSmallestTurnBetweenTwoVectors) {
  const Asset scene = aiming(Vec3{0}, {.at = {1, 2, 3}});
  const Pose after = solve(scene, align_normal("normal: [-0.1758, 0.3288, 0.7108], "
                                               "target-normal: [0.5103, 0.2496, 0.4829]"));
  const glm::dmat3 rows = glm::transpose(glm::dmat3{after.world("A")});
  const glm::dmat3 expected{
      {0.5614, 0.3388, 0.7550}, {-0.3686, 0.9192, -0.1384}, {-0.7409, -0.2006, 0.6410}};
  for (int i = 0; i < 9; ++i) EXPECT_NEAR(rows[i / 3][i % 3], expected[i / 3][i % 3], 0.0001);
  EXPECT_EQ(after.point("A"), Vec3(1, 2, 3));
}

TEST_F(AlignNormal, MeetsAnOppositeNormalWithAHalfTurnAboutALevelAxis) {
  const Pose after = solve(aiming(x_axis), rule("align-normal", "A", "{direction: [0, -1, 0]}"));
  EXPECT_THAT(after.normal("A"), is_along(-y_axis));
  EXPECT_NEAR(degrees_between(no_turn, after.rotation("A")), 180, exact_deg);
  EXPECT_NEAR(glm::determinant(after.world("A")), 1, 1e-6);
  expect_settled();
}

TEST_F(AlignNormal, IsExactJustShortOfAHalfTurn) {
  for (const double short_deg : {0.5, 0.05, 0.005}) {
    const Asset scene{{.name = "A"}, {.name = "T", .rotation = ry(30) * rx(180 - short_deg)}};
    const Pose after = solve(scene, align_normal());
    EXPECT_THAT(after.normal("A"), is_along(after.normal("T"))) << short_deg;
  }
}

TEST_F(AlignNormal, FindsTheNormalsThatTheKeysName) {
  struct Case {
    Mesh source, target;
    std::string keys;
    Vec3 from, to;
  };
  for (const auto& [source, target, keys, from, to] :
       std::vector<Case>{{{}, {}, "", y_axis, y_axis},
                         {{}, {}, "normal: -z, target-normal: +x", -z_axis, x_axis},
                         {{}, {}, "facing: opposite", y_axis, -y_axis},
                         {ramp, {}, "", left_slope, y_axis},
                         {roof, {}, "", y_axis, y_axis},
                         {roof, {}, "normal: plane", left_slope, y_axis},
                         {roof, {}, "normal: {face: 1}", right_slope, y_axis},
                         {box(Vec3{-1}, Vec3{1}), {}, "normal: plane", -x_axis, y_axis},
                         {{}, ramp, "", y_axis, left_slope},
                         {{}, roof, "", y_axis, right_slope},
                         {{}, roof, "target-normal: plane", y_axis, left_slope},
                         {{}, roof, "target-normal: {face: 2}", y_axis, left_slope}}) {
    const Asset scene{{.name = "A", .at = rx(20) * Vec3{1, 1, 0}, .mesh = source},
                      {.name = "T", .rotation = rx(20), .mesh = target}};
    EXPECT_THAT(solve(scene, align_normal(keys)).rotation("A"),
                is_turn(shortest_arc(from, rx(20) * to)))
        << keys << " from " << yaml(from) << " to " << yaml(to);
  }
  expect_refused(prop_over(roof, y_axis), align_normal("target-normal: {face: 4}"), {"face"});
}

TEST_F(AlignNormal, TakesWeightAndLimit) {
  const Asset scene{{.name = "A"}, {.name = "T", .rotation = rz(60)}};
  EXPECT_THAT(solve(scene, align_normal("weight: 0.25")).rotation("A"), is_turn(rz(15)));
  EXPECT_THAT(solve(scene, align_normal("limit: 20")).rotation("A"), is_turn(rz(20)));
}

TEST_F(AlignNormal, IsExactAndFreeOfTwistInRandomHierarchies) {
  Random random(11);
  Asset scene;
  std::vector<std::pair<std::size_t, std::size_t>> pairs;
  for (int i = 0; i < 300; ++i) {
    const std::size_t source = random.add_nested(scene, fmt::format("S{}", i));
    pairs.emplace_back(source, random.add_nested(scene, fmt::format("T{}", i)));
  }
  const Pose before(scene);
  const Pose after = solve(scene, rule("align-normal", "'S*'", "'T${1}'",
                                       "normal: [1, 2, 3], target-normal: [0, -1, 1]"));
  for (const auto& [source, target] : pairs) {
    SCOPED_TRACE(source);
    EXPECT_THAT(after.normal(source, {1, 2, 3}), is_along(after.normal(target, {0, -1, 1})));
    const Trs& start = before.local(source);
    const Vec3 normal = Vec3{1, 2, 3} / start.scale;
    const Quat swing = shortest_arc(start.rotation * normal, after.rotation(source) * normal);
    EXPECT_THAT(after.rotation(source), is_turn(swing * start.rotation));
  }
  expect_settled();
}

struct Surface : Cli {
  /// Seats A on T, and expects it at `point` with its +y along `normal`.
  void expect_seated(const Asset& scene, const std::string& keys, const Vec3& point,
                     const Vec3& normal) {
    SCOPED_TRACE(keys + " from " + yaml(Pose(scene).point("A")));
    const Pose after = solve(scene, align_normal("contact: true, " + keys));
    EXPECT_THAT(after.point("A"), is_at(point));
    EXPECT_THAT(after.normal("A"), is_along(normal));
  }

  const std::string below = "target-normal: below";
  const std::string closest = "target-normal: nearest";
};

TEST_F(Surface, SeatsAPropOnStretchedGroundWhateverItsParent) {
  Random random(12);
  for (const Trs& parent : {Trs{}, random.transform(), random.transform(), random.transform()}) {
    const Vec3 over = glm::inverse(parent.matrix()) * glm::dvec4{2, 5, 0, 1};
    const Asset scene{
        {.name = "T", .scale = {2, 1, 1}, .mesh = ramp},
        {.name = "P", .at = parent.translation, .rotation = parent.rotation, .scale = parent.scale},
        {.name = "A", .parent = "P", .at = over}};
    expect_seated(scene, below, {2, 1, 0}, {-1, 2, 0});
    expect_settled();
  }
}

TEST_F(Surface, MovesNothingWithoutContact) {
  for (const std::string& keys : {below, closest}) {
    EXPECT_THAT(solve(prop_over(ramp, {1, 3, 0}), align_normal(keys)).rotation("A"),
                is_turn(rz(45)));
    EXPECT_TRUE(differ_only_in_turn(read("scene.glb"), read("out.glb"), 0));
  }
}

TEST_F(Surface, CapsTheTiltWithoutTwist) {
  const Asset scene{{.name = "A", .at = {1, 3, 0}, .rotation = ry(70)},
                    {.name = "T", .mesh = ramp}};
  for (const double most_deg : {0, 10, 60}) {
    const Pose after =
        solve(scene, align_normal(fmt::format("{}, contact: true, max-tilt: {}", below, most_deg)));
    EXPECT_THAT(after.point("A"), is_at({1, 1, 0}));
    EXPECT_THAT(after.rotation("A"), is_turn(rz(std::min(most_deg, 45.0)) * ry(70)));
    expect_settled();
  }
}

TEST_F(Surface, LeavesAGap) {
  const Asset scene = prop_over(ramp, {1, 3, 0});
  expect_seated(scene, closest + ", gap: 0.5", Vec3{2, 2, 0} + 0.5 * glm::normalize(left_slope),
                left_slope);
  expect_seated(scene, below + ", gap: 0.5", {1, 1.5, 0}, left_slope);
  expect_settled();
  expect_seated(scene, below + ", gap: -0.25", {1, 0.75, 0}, left_slope);
  expect_settled();
}

TEST_F(Surface, StandsAPropOnItsBottom) {
  const Asset scene{
      {.name = "A", .at = {1, 9, 0}, .scale = Vec3{2}, .mesh = box({0, -1, -1}, {1, 1, 1})},
      {.name = "T", .mesh = ramp}};
  const Pose after = solve(scene, align_normal(below + ", contact: true, pivot: bottom"));
  EXPECT_THAT(after.point("A", {0.5, -1, 0}), is_at({2, 2, 0}));
  EXPECT_THAT(after.normal("A"), is_along(left_slope));
  expect_settled();
}

TEST_F(Surface, RaisesABuriedProp) {
  expect_seated(prop_over(ramp, {1, -3, 0}), below, {1, 1, 0}, left_slope);
  // Inside a solid, the first face on the way down faces down.
  expect_seated(prop_over(box(Vec3{-2}, Vec3{2}), {1, -1, 0.5}), below, {1, 2, 0.5}, y_axis);
}

TEST_F(Surface, TakesTheFirstFloorBelowOrOneThatItTouches) {
  for (const auto& [height, floor] : {std::pair{9.0, 3.0}, {3.0, 3.0}, {2.9, 0.0}}) {
    Asset scene = prop_over(square(4), {1, height, 0});
    scene.add({.name = "Bridge", .parent = "T", .at = {0, 3, 0}, .mesh = square(2)});
    expect_seated(scene, below, {1, floor, 0}, y_axis);
  }
}

TEST_F(Surface, FindsEdgesVerticesAndTheVeryBorder) {
  for (const Vec3& spot :
       {Vec3{1, 1, 1}, Vec3{4, 4, 1}, Vec3{-1, -1, -4}, Vec3{4, 4, 4}, Vec3{-4, -4, 4}}) {
    for (const double height : {0, 2}) {
      expect_seated(prop_over(ramp, spot + height * y_axis), below, spot, left_slope);
    }
  }
  expect_refused(prop_over(ramp, {4.01, 9, 0}), align_normal(below));
}

TEST_F(Surface, WeighsFacesThatTieForNearestByTheirAngles) {
  expect_seated(prop_over(roof, {0.2, 3, 0.5}), closest, {0, 1, 0.5}, y_axis);
  expect_settled();
  // One side meets this corner with two triangles and the others with one; all span a right angle.
  const Mesh cube = box(Vec3{-1}, Vec3{1});
  expect_seated(prop_over(cube, {3, 2, -4}), closest, {1, 1, -1}, {1, 1, -1});
  expect_settled();
}

TEST_F(Surface, InterpolatesVertexNormalsWhenSmooth) {
  const Mesh rounded{.positions = {{0, 0, 0}, {0, 0, 4}, {4, 0, 0}},
                     .normals = {{0, 1, 0}, {0, 0.8, 0.6}, {0.6, 0.8, 0}}};
  const Vec3 blend =
      0.25 * rounded.normals[0] + 0.25 * rounded.normals[1] + 0.5 * rounded.normals[2];
  const Vec3 stretch{2, 1, 1};
  const Asset scene{{.name = "A", .at = {4, 1, 1}},
                    {.name = "T", .scale = stretch, .mesh = rounded}};
  expect_seated(prop_over(rounded, {2, 1, 1}), closest + ", smooth: true", {2, 0, 1}, blend);
  expect_seated(scene, below + ", smooth: true", {4, 0, 1}, blend / stretch);
  expect_seated(scene, below, {4, 0, 1}, y_axis);
}

TEST_F(Surface, AveragesTheFacesWithinARadiusByArea) {
  const Asset scene = prop_over(roof, {0.5, 4, 0});
  expect_seated(scene, below + ", radius: 0.2", {0.5, 0.5, 0}, right_slope);
  expect_seated(scene, below + ", radius: 20", {0.5, 0.5, 0}, 3.0 * left_slope + right_slope);
  expect_settled();
}

TEST_F(Surface, JoinsSeveralTargets) {
  const Asset scene{{.name = "Prop1", .at = {1, 9, 0}},
                    {.name = "Prop2", .at = {21, 9, 0}},
                    {.name = "Tile1", .mesh = ramp},
                    {.name = "Tile2", .at = {20, 0, 0}, .rotation = ry(180), .mesh = ramp}};
  const Pose after =
      solve(scene, rule("align-normal", "'Prop*'", "'Tile*'", below + ", contact: true"));
  EXPECT_THAT(after.point("Prop1"), is_at({1, 1, 0}));
  EXPECT_THAT(after.point("Prop2"), is_at({21, -1, 0}));
  EXPECT_THAT(after.normal("Prop2"), is_along(right_slope));
}

TEST_F(Surface, LeavesOutPropsThatAreChildrenOfTheGround) {
  const Mesh rock = box(Vec3{-0.5}, Vec3{0.5});
  const Asset scene{{.name = "T", .mesh = ramp},
                    {.name = "Rock1", .parent = "T", .at = {1, 4, 0}, .mesh = rock},
                    {.name = "Rock2", .parent = "T", .at = {1, 8, 0}, .mesh = rock},
                    {.name = "Moss", .parent = "Rock1", .at = {0, 1, 0}, .mesh = rock}};
  const Pose after = solve(scene, rule("align-normal", "'Rock*'", "T", below + ", contact: true"));
  EXPECT_THAT(after.point("Rock1"), is_at({1, 1, 0}));
  EXPECT_THAT(after.point("Rock2"), is_at({1, 1, 0}));
  expect_settled();
}

/// Random ground under a transform, and random places above it.
struct Landscape {
  Landscape(Random& random, const Trs& placing)
      : scene{{.name = "T",
               .at = placing.translation,
               .rotation = placing.rotation,
               .scale = placing.scale,
               .mesh = random.terrain(12, 6)}},
        faces(triangles(scene, Pose(scene), "T")) {
    while (places.size() < 100) {
      const Vec3 on_ground = Pose(scene).point("T", random.point(4) * Vec3{1, 0, 1});
      places.push_back(on_ground + random.number(1, 2) * y_axis);
    }
  }

  Asset scene;
  std::vector<Triangle> faces;
  std::vector<Vec3> places;
};

TEST_F(Surface, AgreesWithBruteForceOnRandomGround) {
  Random random(13);
  for (const Trs& placing :
       {Trs{}, Trs{{1, 2, 3}, ry(40) * rx(8), {3, 0.5, 1}}, Trs{{0, 0, 0}, rz(5), {-1, 1, 2}},
        Trs{{6378137.125, -4510023.5, 900000.25}, ry(10), Vec3{1}}}) {
    SCOPED_TRACE(yaml(placing.translation) + yaml(placing.scale));
    auto [scene, faces, places] = Landscape(random, placing);
    for (const Vec3& place : places) scene.add({.at = place, .rotation = random.rotation()});

    for (const std::string& query : {closest, below}) {
      const Pose after =
          solve(scene, rule("align-normal", "{not: T}", "T", "contact: true, " + query));
      for (std::size_t i = 0; i < places.size(); ++i) {
        const Hit hit =
            (query == below ? cast_ray(faces, places[i], -y_axis) : nearest(faces, places[i]))
                .value();
        EXPECT_THAT(after.point(i + 1), is_at(hit.point, 1e-4)) << query;
        if (hit.on_edge) continue;
        EXPECT_THAT(after.normal(i + 1), is_along(hit.normal)) << query;
      }
      expect_settled();
    }
  }
}

TEST_F(Surface, SeatsEveryInstanceInEitherContainer) {
  Random random(14);
  auto [scene, faces, places] = Landscape(random, {});
  scene.add(
      {.name = "A", .at = {1, 0, 2}, .rotation = ry(30), .scale = {2, 1, -1}, .mesh = square(1)});
  const Mat4 owner = Pose(scene).world("A");
  std::vector<Trs> trees;
  trees.reserve(places.size());
  for (const Vec3& place : places) {
    trees.push_back({glm::inverse(owner) * glm::dvec4{place, 1}, random.rotation(), {1, 2, 1}});
  }
  scene.add_instances("A", trees);
  write("rules.yaml", align_normal(below + ", contact: true, instances: true"));

  for (const std::string name : {"forest.glb", "forest.gltf"}) {
    scene.save(dir / name);
    ASSERT_THAT(run(fmt::format("apply {0} -r rules.yaml -o out/{0}", name)), exits(0));
    const Asset out = load("out/" + name);
    EXPECT_TRUE(out.buffers.at(0).starts_with(scene.buffers[0])) << name;
    const std::vector<Trs> seated = out.instances("A");
    ASSERT_EQ(seated.size(), places.size());
    for (std::size_t i = 0; i < places.size(); ++i) {
      const Hit hit = cast_ray(faces, places[i], -y_axis).value();
      const Mat4 world = owner * seated[i].matrix();
      EXPECT_THAT(Vec3{world[3]}, is_at(hit.point));
      EXPECT_THAT(glm::transpose(glm::inverse(glm::dmat3{world})) * y_axis, is_along(hit.normal));
      EXPECT_EQ(seated[i].scale, trees[i].scale);
    }
    ASSERT_THAT(run(fmt::format("apply out/{0} -r rules.yaml -o again/{0}", name)), exits(0));
    EXPECT_EQ(snapshot(dir / "again"), snapshot(dir / "out"));
  }
}

}  // namespace
}  // namespace gltfaim::test
