#include "cli/cli.hpp"

namespace gltfaim::test {
namespace {

using Mating = Cli;
using Twist = Cli;

/// The largest sides of this slab face along x, and its origin is at none of its middles.
const Mesh slab = box({1, 0, 0}, {1.2, 2, 3});

TEST_F(Mating, PutsTwoPlanesFaceToFaceAndCenterOnCenter) {
  Random random(31);
  Asset scene;
  std::vector<std::pair<std::size_t, std::size_t>> pairs;
  const std::size_t mesh = scene.add_mesh(slab);
  for (int i = 0; i < 60; ++i) {
    const std::size_t source = random.add_nested(scene, fmt::format("S{}", i));
    pairs.emplace_back(source, random.add_nested(scene, fmt::format("T{}", i)));
    scene.node(source)["mesh"] = scene.node(pairs.back().second)["mesh"] = mesh;
  }
  const Pose after = solve(
      scene, rule("align-normal", "S*", "'T${1}'",
                  "normal: {plane: -y}, target-normal: {plane: [0, 0.5, 1]}, facing: opposite, "
                  "pivot: face, contact: center, gap: 0.25, "
                  "twist: {axis: +z, toward: {node: 'T${1}', axis: +y}}"));
  for (const auto& [source, target] : pairs) {
    const Vec3 out = glm::normalize(after.normal(target, z_axis));
    EXPECT_THAT(after.normal(source, -y_axis), is_along(-out));
    EXPECT_THAT(after.point(source, {1.1, 0, 1.5}),
                is_at(after.point(target, {1.1, 1, 3}) + 0.25 * out));
    EXPECT_THAT(after.direction(source, z_axis), is_along(after.direction(target, y_axis)));
  }
  expect_settled();
}

TEST_F(Mating, WeighsACentroidByArea) {
  const Mesh kite{{{0, 0, 0}, {0, 0, 3}, {6, 0, 0}, {-3, 0, 0}}, {0, 1, 2, 0, 3, 1}};
  const Asset scene{{.name = "A", .at = {5, 5, 5}, .mesh = kite}, {.name = "T", .mesh = kite}};
  EXPECT_THAT(solve(scene, align_normal("contact: center")).point("A"), is_at({1, 0, 1}));
  EXPECT_THAT(solve(scene, align_normal("contact: center, pivot: face, normal: {face: 1}, "
                                        "target-normal: {face: 0}"))
                  .point("A"),
              is_at({3, 0, 0}));
  stage(scene, "");
  EXPECT_THAT(
      run("apply --contact center scene.glb --source A --target T --mode normal -o out.glb"),
      exits(0));
  EXPECT_THAT(Pose(load("out.glb")).point("A"), is_at({1, 0, 1}));
}

TEST_F(Mating, MissesWhereThereIsNoSuchPlane) {
  const Asset scene{{.name = "A", .mesh = square(1)}, {.name = "T", .mesh = slab}};
  expect_refused(scene, align_normal("normal: {plane: +x}"), {"it has no plane", "+x"});
  expect_refused(scene, rule("align-normal", "T", "A", "target-normal: {plane: -y}"),
                 {"the target has no plane"});
  expect_refused(scene, align_normal("contact: center"), {"not flat"});
  expect_refused(scene, rule("align-normal", "T", "A", "pivot: face"), {"not flat"});
  expect_refused(scene, align_normal("contact: center, target-normal: below"), {"plane or a face"});
  expect_refused(scene, align_normal("pivot: face, normal: +y"), {"plane or a face"});
  expect_refused(scene, look_at("pivot: face"), {"align-normal"});
  expect_refused(scene, look_at("at: face"), {"expected"});
}

TEST_F(Mating, TakesEitherSideOfADoubleSidedSheet) {
  Asset scene{{.name = "A", .at = y_axis}, {.name = "T", .mesh = square(1)}};
  scene.json["materials"] = {{{"doubleSided", true}}};
  scene.json["meshes"][0]["primitives"][0]["material"] = 0;
  EXPECT_THAT(solve(scene, align_normal("target-normal: {plane: -y}")).normal("A"),
              is_along(-y_axis));
}

TEST_F(Twist, BringsAnyAxisNearestToItsGoal) {
  Random random(32);
  Asset scene{{.name = "N", .at = {9, 8, 7}}};
  std::vector<std::size_t> sources;
  sources.reserve(40);
  for (int i = 0; i < 40; ++i) sources.push_back(random.add_nested(scene, fmt::format("S{}", i)));
  for (const Vec3& axis : {z_axis, Vec3{1, 1, 0}}) {
    const Pose after =
        solve(scene, rule("align-normal", "S*", "{direction: [1, 2, -3]}",
                          "normal: +y, twist: {toward: {node: N}, axis: " + yaml(axis) + "}"));
    for (const std::size_t source : sources) {
      EXPECT_THAT(after.normal(source), is_along({1, 2, -3}));
      const auto miss_deg = [&](double spin_deg) {
        Trs spun = after.local(source);
        spun.rotation = spun.rotation * ry(spin_deg);
        const Mat4 world =
            after.world(source) * glm::inverse(after.local(source).matrix()) * spun.matrix();
        return degrees_between(Vec3(world * glm::dvec4(axis, 0)),
                               after.point("N") - after.point(source));
      };
      for (const double spin_deg : {0.05, -0.05, 20.0, -20.0, 90.0, -90.0, 180.0}) {
        EXPECT_LE(miss_deg(0), miss_deg(spin_deg) + 1e-7) << source;
      }
    }
    expect_settled();
  }
}

TEST_F(Twist, MakesNoSpinTowardTheNormal) {
  const Asset scene{{.name = "A", .rotation = ry(40) * rx(10)}, {.name = "T"}};
  EXPECT_THAT(solve(scene, align_normal("twist: {axis: +z, toward: -y}")).rotation("A"),
              is_turn(ry(40)));
  expect_refused(scene, align_normal("normal: +z, twist: {axis: -z, toward: +x}"),
                 {"along the normal"});
  expect_refused(scene, align_normal("twist: {axis: +y, toward: +x}"), {"along its normal"});
  expect_refused(scene, align_normal("twist: {axis: +x}"), {"toward"});
}

TEST_F(Twist, FollowsItsNodeThroughAClip) {
  Asset scene{{.name = "A"}, {.name = "T"}, {.name = "N", .at = z_axis}};
  scene.add_channel({.node = "N", .times = {0, 1}, .values = flat({{-3, 2, 1}, {3, -1, 1}})});
  const Clip clip(apply(scene, align_normal("twist: {axis: +z, toward: {node: N}}, bake: all")));
  for (const double time_s : clip.probe_times(50)) {
    const Pose pose = clip.at(time_s);
    EXPECT_THAT(pose.direction("A"), is_along(across(y_axis, pose.point("N")), baked_deg));
  }
}

}  // namespace
}  // namespace gltfaim::test
