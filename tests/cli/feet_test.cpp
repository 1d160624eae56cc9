#include <algorithm>

#include "cli/cli.hpp"

namespace gltfaim::test {
namespace {

using Feet = Cli;
using Points = std::vector<Vec3>;

const Points tripod{{0, 0, 0.6}, {-0.5, 0, -0.4}, {0.5, 0, -0.3}};
const Points four_feet{{-0.5, 0, -0.8}, {0.5, 0, -0.8}, {0.5, 0, 0.8}, {-0.5, 0, 0.8}};

std::string feet_of(const Points& points) {
  std::string text;
  for (const Vec3& point : points) text += (text.empty() ? "" : ", ") + yaml(point);
  return "feet: [" + text + "]";
}

/// A plane through the origin that rises by so much for each unit along x and z.
Mesh incline(double along_x, double along_z, double half = 20) {
  Mesh mesh = square(half);
  for (Vec3& corner : mesh.positions) corner.y = along_x * corner.x + along_z * corner.z;
  return mesh;
}

double height_over(const std::vector<Triangle>& ground, const Vec3& point) {
  return point.y - cast_ray(ground, {point.x, 1000, point.z}, -y_axis).value().point.y;
}

Vec3 heading_of(const Pose& pose, const Ref& node, const Vec3& axis = z_axis) {
  return across(y_axis, pose.direction(node, axis));
}

/// Searches pitch and roll by trial and error, and returns the least sum of squared heights.
double least_squares(const std::vector<Triangle>& ground, const Vec3& at, double yaw_deg) {
  const auto cost = [&](const glm::dvec2& angles) {
    double sum = 0;
    double squares = 0;
    for (const Vec3& foot : four_feet) {
      const double height =
          height_over(ground, at + ry(yaw_deg) * rx(angles.x) * rz(angles.y) * foot);
      sum += height;
      squares += height * height;
    }
    return squares - sum * sum / 4;
  };
  glm::dvec2 best{0};
  double least = cost(best);
  for (double step_deg = 8; step_deg > 1e-3;) {
    const glm::dvec2 from = best;
    for (const glm::dvec2& way : {glm::dvec2{1, 0}, {0, 1}, {-1, 0}, {0, -1}}) {
      if (const double next = cost(from + step_deg * way); next < least) {
        best = from + step_deg * way;
        least = next;
      }
    }
    if (best == from) step_deg /= 4;
  }
  return least;
}

TEST_F(Feet, ThreeTouchExactlyUnderAnyAncestors) {
  Random random(21);
  Asset scene{{.name = "T", .mesh = random.terrain(8, 16)}};
  std::vector<std::size_t> props;
  for (int i = 0; i < 100; ++i) {
    const std::size_t parent =
        scene.add({.at = random.point(5), .rotation = random.rotation(), .scale = random.scale()});
    props.push_back(scene.add({.name = fmt::format("A{}", i),
                               .parent = parent,
                               .rotation = random.rotation(),
                               .scale = random.scale()}));
  }
  const Pose before(scene);
  const Pose after =
      solve(scene, rule("align-normal", "A*", "T", "normal: +y, " + feet_of(tripod)));
  const std::vector<Triangle> ground = triangles(scene, before, "T");
  for (const std::size_t prop : props) {
    SCOPED_TRACE(prop);
    for (const Vec3& foot : tripod)
      EXPECT_NEAR(height_over(ground, after.point(prop, foot)), 0, 1e-6);
    EXPECT_THAT(heading_of(after, prop), is_along(heading_of(before, prop)));
    EXPECT_THAT(across(y_axis, after.point(prop)), is_at(across(y_axis, before.point(prop))));
    EXPECT_GT(after.normal(prop).y, 0);
  }
  expect_settled();
}

TEST_F(Feet, FourMatchALeastSquaresSearch) {
  Random random(22);
  Asset scene{{.name = "T", .mesh = random.terrain(5, 4)}};
  std::vector<double> yaws_deg;
  for (int i = 0; i < 12; ++i) {
    scene.add({.name = fmt::format("A{}", i),
               .at = random.point(2.5),
               .rotation = ry(yaws_deg.emplace_back(random.number(-180, 180)))});
  }
  const Pose after = solve(scene, rule("align-normal", "A*", "T", feet_of(four_feet)));
  const std::vector<Triangle> ground = triangles(scene, after, "T");
  for (std::size_t i = 0; i < yaws_deg.size(); ++i) {
    double squares = 0;
    double gap = 0;
    for (const Vec3& foot : four_feet) {
      const double height = height_over(ground, after.point(i + 1, foot));
      squares += height * height;
      gap = std::max(gap, std::abs(height));
    }
    EXPECT_LE(squares, least_squares(ground, after.point(i + 1), yaws_deg[i]) + 1e-8) << i;
    EXPECT_THAT(heading_of(after, i + 1), is_along(ry(yaws_deg[i]) * z_axis));
    EXPECT_NEAR(report()["nodes"][i]["gap"].get<double>(), gap, 1e-6);
  }
  expect_settled();
}

TEST_F(Feet, InOneLineTiltAlongThatLineOnly) {
  const Mesh plank = box({-1, 0, -0.1}, {1, 1, 0.1});
  const Mesh cube = box({-0.5, 0, -0.5}, {0.5, 1, 0.5});
  for (const auto& [fence, keys] : std::vector<std::pair<Node, std::string>>{
           {{}, feet_of({-x_axis, Vec3{0}, x_axis})},
           {{.mesh = plank}, "feet: auto"},
           {{.scale = {2, 1, 0.2}, .mesh = cube}, "feet: auto"}}) {
    const Asset scene{{.name = "A",
                       .at = {1, 4, 2},
                       .rotation = ry(30) * rx(10),
                       .scale = fence.scale,
                       .mesh = fence.mesh},
                      {.name = "T", .mesh = incline(0.3, -0.4)}};
    const Pose after = solve(scene, align_normal(keys));
    for (const double end : {-1, 1}) {
      EXPECT_NEAR(height_over(triangles(scene, after, "T"), after.point("A", end * x_axis)), 0,
                  1e-5);
    }
    EXPECT_THAT(after.direction("A"), is_along(ry(30) * z_axis)) << keys;
    expect_settled();
  }
}

TEST_F(Feet, AutoTakesTheLowestCornersWhereverTheOriginIs) {
  // The table's top overhangs its base, and one leg is a little short.
  Asset scene{{.name = "A", .at = {0, 3, 0}},
              {.parent = "A", .mesh = box({-3, 0.9, -3}, {3, 1, 3})},
              {.parent = "A", .mesh = box({1, -0.99, 1}, {1.1, 0.9, 1.1})},
              {.name = "T", .mesh = square(1.5)}};
  for (const Vec3& leg : {Vec3{-1, 0, 1}, Vec3{1, 0, -1}, Vec3{-1, 0, -1}}) {
    scene.add({.parent = "A", .at = leg, .mesh = box({0, -1, 0}, {0.1, 0.9, 0.1})});
  }
  const Pose after = solve(scene, align_normal("feet: auto, max-gap: 0.0001"));
  EXPECT_THAT(last, has_no_warning());
  EXPECT_THAT(after.point("A"), is_at(y_axis));
  EXPECT_EQ(after.rotation("A"), no_turn);
}

TEST_F(Feet, NodesCountAtTheirLowestPoints) {
  Asset scene{{.name = "A", .at = {2, 5, 1}, .rotation = ry(70)},
              {.name = "Wheels", .parent = "A", .at = y_axis},
              {.name = "Wheel_of_another", .at = {9, 9, 9}},
              {.name = "T", .mesh = incline(0.2, 0.3)}};
  for (const Vec3& foot : four_feet) {
    const std::size_t wheel = scene.add({.name = "Wheel",
                                         .parent = "Wheels",
                                         .at = foot,
                                         .rotation = rz(90),
                                         .mesh = box({-0.3, -0.1, -0.3}, {0.3, 0.1, 0.3})});
    scene.add({.name = "Wheel_cap", .parent = wheel, .mesh = box(Vec3{-0.1}, Vec3{0.15})});
  }
  const Pose after = solve(scene, align_normal("feet: {node: 'Wheel*'}"));
  for (const Vec3& foot : four_feet) {
    EXPECT_NEAR(height_over(triangles(scene, after, "T"), after.point("A", foot + 0.7 * y_axis)), 0,
                1e-5);
  }
  EXPECT_LT(report()["nodes"][0]["gap"].get<double>(), 1e-5);
  expect_refused(scene, align_normal("feet: {node: Wheel_of_another}"), {"descendants"});
}

TEST_F(Feet, WithNoGroundAreLeftOut) {
  const auto over_edge = [](const Vec3& at) {
    return Asset{{.name = "A", .at = at, .rotation = rz(5)},
                 {.name = "T", .mesh = incline(0.2, 0.3, 2)}};
  };
  const std::string rules = align_normal(feet_of(four_feet));
  const Pose on_two = solve(over_edge({2, 3, 0}), rules);
  EXPECT_NEAR(on_two.direction("A", x_axis).y, 0, 1e-6);
  EXPECT_THAT(on_two.direction("A"), is_along({0, 0.3, 1}));
  const Pose on_one = solve(over_edge({2, 3, 2}), rules);
  EXPECT_THAT(on_one.rotation("A"), is_turn(no_turn));
  EXPECT_NEAR(on_one.point("A").y, 0.2 * 1.5 + 0.3 * 1.2, 1e-5);
  expect_refused(over_edge({9, 3, 0}), rules, {"any of its feet"});
}

TEST_F(Feet, KeepToTheirOwnLevel) {
  // A sloping road lies just over the land, and passes under a bridge.
  Asset scene{{.name = "A", .at = {0, 0.01, 0}},
              {.name = "T", .mesh = incline(0, 0.6)},
              {.parent = "T", .at = {0, -0.05, 0}, .mesh = incline(0, 0.6)},
              {.parent = "T", .mesh = box({-5, 1.2, -5}, {5, 1.3, 5})}};
  const Pose after = solve(scene, align_normal(feet_of(four_feet)));
  EXPECT_THAT(after.point("A"), is_at(Vec3{0}));
  EXPECT_THAT(after.normal("A"), is_along({0, 1, -0.6}));
  expect_settled();

  const Asset kerb{{.name = "A", .at = y_axis},
                   {.name = "T", .mesh = square(5)},
                   {.parent = "T", .mesh = box({-5, 0, 0.3}, {5, 0.4, 5})}};
  EXPECT_NEAR(solve(kerb, align_normal(feet_of(four_feet))).point("A", four_feet[2]).y, 0.4, 1e-5);
  expect_settled();
}

TEST_F(Feet, TakeMaxTiltAndGapAndWarnOfAPoorStand) {
  const Asset scene{{.name = "A", .at = y_axis}, {.name = "T", .mesh = incline(0, 0.5)}};
  const std::string feet = feet_of(four_feet);
  EXPECT_THAT(solve(scene, align_normal(feet + ", gap: -0.1")).point("A"), is_at({0, -0.1, 0}));
  expect_settled();

  const Pose held = solve(scene, align_normal(feet + ", max-tilt: 10, max-gap: 0.2"));
  EXPECT_THAT(last, warns({"'A'", "0.255", "max-gap"}));
  EXPECT_THAT(held.rotation("A"), is_turn(rx(-10)));
  EXPECT_THAT(held.point("A"), is_at(Vec3{0}));
  EXPECT_EQ(report()["nodes"][0]["status"], "limited");

  const Asset steep{{.name = "A"}, {.name = "T", .mesh = incline(1.5, 0)}};
  EXPECT_THAT(solve(steep, align_normal(feet)).normal("A"), is_along({-1.5, 1, 0}));
  EXPECT_THAT(last, warns({"56.3°"}));
}

TEST_F(Feet, KeepALevelAxisOfAZUpModelHeading) {
  Random random(23);
  Asset scene{{.name = "T", .mesh = random.terrain(6, 5)}};
  for (int i = 0; i < 30; ++i) {
    scene.add({.name = fmt::format("A{}", i),
               .at = random.point(3),
               .rotation = ry(12.0 * i) * rx(-90) * (i % 2 == 0 ? ry(8) : rx(8)),
               .mesh = box({-0.5, -0.7, 0}, {0.5, 0.7, 1})});
  }
  const Pose after = solve(scene, rule("align-normal", "A*", "T", "feet: auto, normal: +z"));
  for (int i = 0; i < 30; ++i) {
    const Vec3 level = i % 2 == 0 ? y_axis : x_axis;
    EXPECT_THAT(heading_of(after, i + 1, level), is_along(heading_of(Pose(scene), i + 1, level)));
  }
  expect_settled();
}

TEST_F(Feet, TakeTheirHeadingFromTwist) {
  const Asset scene{
      {.name = "A"}, {.name = "T", .mesh = incline(0.3, 0.2)}, {.name = "N", .at = {4, 9, 0}}};
  const Pose after =
      solve(scene, align_normal(feet_of(tripod) + ", twist: {axis: -x, toward: {node: N}}"));
  EXPECT_THAT(heading_of(after, "A"), is_along(-z_axis));
  EXPECT_THAT(after.normal("A"), is_along({-0.3, 1, -0.2}));
  expect_settled();
}

TEST_F(Feet, StandEachInstance) {
  Random random(24);
  Asset scene{{.name = "A", .mesh = box({-0.5, 0, -0.5}, {0.5, 1, 0.5})},
              {.name = "T", .mesh = incline(0.3, 0.2)}};
  scene.add_instances(
      "A", {{random.point(5), ry(40), Vec3{1}}, {random.point(5), ry(-70), Vec3{2, 1, 3}}});
  for (const Trs& instance :
       apply(scene, align_normal("feet: auto, instances: true")).instances("A")) {
    EXPECT_THAT(instance.rotation * y_axis, is_along({-0.3, 1, -0.2}));
    EXPECT_NEAR(glm::dot(instance.translation, {-0.3, 1, -0.2}), 0, 1e-5);
  }
  expect_settled();
}

TEST_F(Feet, FollowTheGroundThroughAClipWhileTheirNodesTurn) {
  for (const Quat& ground_turn : {ry(20), rx(10)}) {
    Random random(25);
    Asset scene{{.name = "A"},
                {.name = "T", .mesh = random.terrain(6, 8)},
                {.name = "N", .at = 9.0 * x_axis}};
    for (const Vec3& foot : tripod) scene.add({.name = "Wheel", .parent = "A", .at = foot});
    scene.add_channel({.node = "A", .times = {0, 1}, .values = flat({{-2, 0, -1}, {2, 0, 1}})});
    scene.add_channel({.node = "T", .times = {0, 1}, .values = flat({Vec3{0}, Vec3{0.5}})});
    scene.add_channel({.node = "T",
                       .path = "rotation",
                       .times = {0, 1},
                       .values = flat_turns({no_turn, ground_turn})});
    const Clip clip(apply(scene, align_normal("feet: {node: 'Wheel*'}, bake: all") +
                                     rule("look-at", "Wheel*", "N", "bake: all")));
    for (const double time_s : clip.probe_times(40)) {
      const Pose pose = clip.at(time_s);
      const std::vector<Triangle> ground = triangles(scene, pose, "T");
      for (const Vec3& foot : tripod)
        EXPECT_NEAR(height_over(ground, pose.point("A", foot)), 0, 0.003) << time_s;
    }
    EXPECT_THAT(run("check out.glb -r rules.yaml --strict"), exits(0));
  }
}

TEST_F(Feet, RefuseWhatCannotWork) {
  const Asset scene{{.name = "A"}, {.name = "T", .mesh = square(2)}};
  expect_refused(scene, align_normal("feet: auto"), {"no geometry"});
  expect_refused(scene, align_normal("feet: [0, 0, 0]"), {"list of points"});
  expect_refused(scene, align_normal("feet: auto, contact: false"), {"onto the ground"});
  expect_refused(scene, align_normal("feet: auto, target-normal: nearest"), {"below"});
  expect_refused(scene, rule("align-normal", "A", "{direction: +y}", "feet: auto"), {"surface"});
  expect_refused(scene, align_normal(feet_of(Points(1025, x_axis))), {"at most 1024"});
  EXPECT_THAT(attempt(scene, align_normal("max-gap: 1")), warns({"no effect"}));
}

TEST_F(Feet, RealPropsNeitherSinkNorTiltOnFlatGround) {
  REQUIRE_SHARED();
  int count = 0;
  for (const fs::directory_entry& file :
       fs::recursive_directory_iterator(shared_dir() / "models")) {
    if (file.path().extension() != ".glb" && file.path().extension() != ".gltf") continue;
    SCOPED_TRACE(file.path());
    Asset scene = Asset::load(file.path());
    scene.json.erase("images");
    const Json roots = std::exchange(scene.json["scenes"][0]["nodes"], Json::array());
    const std::size_t prop = scene.add({.name = "A", .at = {1, 2, 3}, .rotation = ry(33)});
    scene.node(prop)["children"] = roots;
    scene.add({.name = "T", .mesh = square(100)});

    const Pose after = solve(scene, align_normal("feet: auto, normal: +y"));
    double lowest = 1;
    for (const Triangle& face : triangles(scene, after, prop)) {
      lowest = std::min({lowest, face.a.y, face.b.y, face.c.y});
    }
    EXPECT_NEAR(lowest, 0, 1e-6);
    EXPECT_THAT(after.rotation(prop), is_turn(ry(33)));
    ++count;
  }
  EXPECT_GT(count, 100);
}

}  // namespace
}  // namespace gltfaim::test
