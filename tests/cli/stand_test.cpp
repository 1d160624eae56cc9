#include "cli/compress.hpp"
#include "cli/models.hpp"

namespace gltfaim::test {
namespace {

struct Stand : Cli {
  /// The result is `table_model` as it was built, and a second run leaves it so.
  void expect_upright_table(const Asset& scene, const std::string& keys) {
    const Asset out = apply(scene, stand(keys));
    EXPECT_THAT(last, has_no_warning());
    expect_box(out, {-3, 0, -2}, {3, 2.25, 2});
    EXPECT_NEAR(world_box(out, "Top").min.y, 2, 1e-4);
    expect_settled();
  }
};

/// A ball of many small faces.
Mesh ball_mesh() {
  Mesh mesh;
  for (int i = 0; i < 300; ++i) mesh.positions.push_back(ry(137.5 * i) * rx(0.6 * i) * y_axis);
  return mesh;
}

TEST_F(Stand, TurnsAZUpDeliveryOntoTheFloor) {
  expect_upright_table(table_model(rx(90), {7, -3, 5}), "up: +z, forward: -y, center: true");
}

TEST_F(Stand, BringsForwardToTheFront) {
  const Pose out = solve(table_model(), stand("up: -x, forward: [5, 1, 0]"));
  EXPECT_THAT(out.direction("Top", -x_axis), is_along(y_axis));
  EXPECT_THAT(out.direction("Top", y_axis), is_along(z_axis));
  EXPECT_THAT(solve(table_model(), stand("forward: -z")).direction("Top"), is_along(-z_axis));
}

TEST_F(Stand, MakesTheSmallestTurnAboutTheOrigin) {
  const Pose out = solve(table_model(), stand("up: +z, floor: none"));
  EXPECT_THAT(out.point("Top", {1, 2, 3}), is_at({1, 3, -2}));
}

TEST_F(Stand, MovesOnlyAsFloorAndCenterSay) {
  const Asset scene = table_model(no_turn, {10, 20, 30});
  expect_box(apply(scene, stand()), {7, 0, 28}, {13, 2.25, 32});
  expect_box(apply(scene, stand("floor: -1.5")), {7, -1.5, 28}, {13, 0.75, 32});
  expect_box(apply(scene, stand("floor: none, center: true")), {-3, 20, -2}, {3, 22.25, 2});
}

TEST_F(Stand, LeavesAModelThatStandsAlready) {
  apply(table_model(), stand("up: auto, level: true, square: true, center: true"));
  EXPECT_TRUE(untouched());
  EXPECT_THAT(run("check scene.glb -r rules.yaml --strict"), exits(0));
}

TEST_F(Stand, FailsTheCheckOfAModelThatFloats) {
  stage(table_model(no_turn, {0, 0.01, 0}), stand());
  EXPECT_NE(run("check scene.glb -r rules.yaml").status, 0);
}

TEST_F(Stand, LevelsAndSquaresATiltedModel) {
  Random random(12);
  for (int trial = 0; trial < 5; ++trial) {
    const Vec3 axis = ry(random.number(0, 360)) * x_axis;
    const Quat tilt = angleAxis(glm::radians(random.number(0, 34)), axis);
    expect_upright_table(table_model(tilt * ry(random.number(-44, 44)), random.point(9)),
                         "level: true, square: true, center: true");
  }
  expect_upright_table(table_model(rx(75)), "up: +z, level: true");
}

TEST_F(Stand, WarnsAndKeepsUpWhenNoBaseWins) {
  for (const Mesh& mesh : {ball_mesh(), moved_mesh(box(Vec3(0), Vec3(1)), {.rotation = rz(42)})}) {
    const Asset out = apply({{.name = "A", .mesh = mesh}}, stand("level: true, floor: 2"));
    EXPECT_THAT(last, warns({"base"}));
    EXPECT_THAT(Pose(out).direction("A", y_axis), is_along(y_axis));
    EXPECT_NEAR(world_box(out).min.y, 2, 1e-6);
  }
}

TEST_F(Stand, SquaresByAtMost45DegreesAndLeavesWhatIsRound) {
  expect_box(apply(table_model(ry(60)), stand("square: true")), {-2, 0, -3}, {2, 2.25, 3});
  apply({{.mesh = ball_mesh()}}, stand("square: true, floor: none"));
  EXPECT_TRUE(untouched());
}

TEST_F(Stand, SettlesWhereTwoRectanglesOrTwoTurnsAreEquallyGood) {
  Mesh rhombus = box(Vec3(-1), Vec3(1));
  for (Vec3& corner : rhombus.positions) corner.x += 0.0625 * corner.z;
  for (Vec3& corner : rhombus.positions) corner.z *= std::sqrt(1 - 0.0625 * 0.0625);
  for (const Mesh& mesh : {rhombus, moved_mesh(box(Vec3(-1), Vec3(1)), {.rotation = ry(45)})}) {
    for (const std::string keys : {"square: true", "square: true, forward: +x"}) {
      const WorldBox found = world_box(apply({{.rotation = ry(90), .mesh = mesh}}, stand(keys)));
      EXPECT_LT((found.max.x - found.min.x) * (found.max.z - found.min.z), 4.25);
      expect_settled();
    }
  }
}

TEST_F(Stand, GuessesUpFromEachSideAndSaysWhy) {
  for (const Quat& turn : {rx(90), rx(180), rx(-90), rz(90), rz(-90)}) {
    const Pose out = solve(table_model(turn), stand("up: auto"));
    EXPECT_THAT(last, has_no_warning());
    EXPECT_THAT(last.out, HasSubstr("is up for the model, because its origin is at the bottom"));
    EXPECT_THAT(out.direction("Top", turn * y_axis), is_along(y_axis));
    expect_settled();
    EXPECT_THAT(last.out, Not(HasSubstr("is up")));
  }
}

TEST_F(Stand, WarnsAndTurnsNothingWhenUnsureOfUp) {
  const Asset out = apply({{.name = "A", .mesh = box({-1, -2, -3}, {1, 2, 3})}}, stand("up: auto"));
  EXPECT_THAT(last, warns({"which way is up"}));
  expect_box(out, {-1, 0, -3}, {1, 4, 3});
}

TEST_F(Stand, StandsEachNodeByItsOwnGeometryUnderAnyAncestors) {
  Random random(5);
  for (int trial = 0; trial < 8; ++trial) {
    Asset scene;
    const std::size_t node = random.add_nested(scene, "A");
    const Quat tilt = rx(random.number(-6, 6));
    scene.node(node)["mesh"] = scene.add_mesh(moved_mesh(box({1, 1, 1}, {4, 2, 3}), {{}, tilt}));
    const Vec3 origin = Pose(scene).point("A");

    const Pose plain = solve(scene, stand("source: A, up: +z, forward: +x, floor: none"));
    EXPECT_THAT(plain.direction("A", z_axis), is_along(y_axis));
    EXPECT_THAT(plain.direction("A", x_axis) * Vec3(1, 0, 1), is_along(z_axis));
    EXPECT_THAT(plain.point("A"), is_at(origin));

    const Asset out = apply(scene, stand("source: A, up: +y, level: true, square: true, floor: 3"));
    EXPECT_THAT(Pose(out).normal("A", tilt * y_axis), is_along(y_axis));
    EXPECT_NEAR(world_box(out, "A").min.y, 3, 1e-5);
    EXPECT_THAT((Pose(out).point("A") - origin) * Vec3(1, 0, 1), is_at(Vec3(0)));
    expect_settled();
  }
}

TEST_F(Stand, TurnsANodeAboutItsPivot) {
  const Asset scene{{.name = "A", .at = {5, 0, 0}, .mesh = box({0, 0, 0}, {2, 4, 6})}};
  const Pose out = solve(scene, stand("source: A, up: +x, pivot: center, floor: none"));
  EXPECT_THAT(out.point("A", {1, 2, 3}), is_at({6, 2, 3}));
  EXPECT_THAT(out.direction("A", x_axis), is_along(y_axis));
}

TEST_F(Stand, CountsInstancesOfAModelAndStandsThoseOfANode) {
  Asset scene{{.name = "A", .mesh = box({0, 0, 0}, {1, 2, 3})}};
  scene.add_instances("A", {{{0, 5, 0}, rx(10)}, {{9, -4, 0}, rz(-20)}});
  const Asset whole = apply(scene, stand());
  EXPECT_NEAR(world_box(whole).min.y, 0, 1e-6);
  EXPECT_TRUE(whole.buffers == scene.buffers);

  const Asset each = apply(scene, stand("source: A, instances: true, level: true"));
  expect_box(each, {0, 0, 0}, {10, 2, 3});
}

TEST_F(Stand, ReadsCompressedModelsAndKeepsTheirBytes) {
  const Quat tilt = rx(20) * ry(10);
  for (const auto compress : {compress_with_meshopt, compress_with_draco}) {
    Asset scene{{.name = "A", .mesh = moved_mesh(box({0, 1, 0}, {3, 2, 2}), {{}, tilt})}};
    compress(scene);
    const Asset out = apply(scene, stand("level: true"));
    EXPECT_THAT(Pose(out).direction("A", tilt * y_axis), is_along(y_axis));
    EXPECT_NEAR(Pose(out).point("A").y, -1, 1e-4);
    EXPECT_TRUE(out.buffers == scene.buffers);
  }
}

TEST_F(Stand, KeepsANodeOnTheFloorThroughAClip) {
  Asset scene{{.name = "A", .mesh = box(Vec3(-1), Vec3(1))}};
  scene.add_channel({.node = "A", .times = {0, 1}, .values = flat({{0, 3, 0}, {4, -2, 0}})});
  const Clip clip(apply(scene, stand("source: A, bake: all")));
  for (const double time_s : clip.probe_times(20)) {
    EXPECT_THAT(clip.at(time_s).point("A"), is_at({4 * time_s, 1, 0}, 1e-3));
  }
}

TEST_F(Stand, MissesWithTheCauseWhenGeometryGivesNoAnswer) {
  const Asset bare{{.name = "A"}};
  expect_refused(bare, stand(), {"no geometry"});
  EXPECT_THAT(solve(bare, stand("up: +z, floor: none")).direction("A"), is_along(y_axis));

  const Mesh point{{Vec3(1), Vec3(1), Vec3(1)}};
  for (const Mesh& mesh : {point, moved_mesh(square(1), {.rotation = rx(10)})}) {
    for (const std::string keys : {"level: true", "up: auto"}) {
      expect_refused({{.mesh = mesh}}, stand(keys), {"flat"});
      EXPECT_THAT(attempt({{.mesh = mesh}}, stand(keys + ", on-miss: skip")), warns({"flat"}));
      EXPECT_TRUE(untouched());
    }
  }
  expect_refused(table_model(), stand("forward: -y"), {"forward"});
}

TEST_F(Stand, RefusesAtOnceToReadTooManyVertices) {
  Mesh cloud;
  cloud.positions.resize(60'000, Vec3(1));
  Asset scene{{.name = "A", .mesh = cloud}};
  scene.add_instances("A", std::vector<Trs>(20'000));
  expect_refused(scene, stand("source: A, instances: true"), {"1000000000 vertices"});
}

TEST_F(Stand, RefusesKeysThatCannotWork) {
  expect_refused(table_model(), stand("target: Top"), {"target"});
  expect_refused(table_model(), stand("up: +z, forward: -z"), {"forward", "up"});
  expect_refused(table_model(), stand("floor: low"), {"none"});
}

TEST_F(Stand, WorksOnAFolderWithExceptions) {
  fs::create_directory(dir / "in");
  table_model(rx(90)).save(dir / "in/table.glb");
  table_model(rz(90)).save(dir / "in/bench.gltf");
  table_model(rx(90)).save(dir / "in/wall_shelf.glb");
  write("rules.yaml", stand("up: auto, files: {not: 'wall_*'}"));
  ASSERT_THAT(run("apply in -r rules.yaml --out-dir out --strict"), exits(0));
  expect_box(load("out/table.glb"), {-3, 0, -2}, {3, 2.25, 2});
  expect_box(load("out/bench.gltf"), {-3, 0, -2}, {3, 2.25, 2});
  EXPECT_TRUE(read("out/wall_shelf.glb") == read("in/wall_shelf.glb"));
}

}  // namespace
}  // namespace gltfaim::test
