#include "scene/ground.hpp"

#include "math/judge.hpp"
#include "scene/meshes.hpp"

namespace gltfaim {
namespace {

using namespace judge;

/// One mesh in some places, ready to be searched.
struct Landscape {
  explicit Landscape(const std::vector<Triangle>& triangles,
                     const std::vector<Affine>& places = {{}}, const Affine& motion = {})
      : mesh(mesh_of(triangles)), surface(placed(places), trees), piece{&surface, motion} {}

  [[nodiscard]] std::vector<Part> placed(const std::vector<Affine>& places) const {
    std::vector<Part> parts;
    parts.reserve(places.size());
    for (const Affine& place : places) parts.push_back({&mesh, place});
    return parts;
  }
  [[nodiscard]] Ground ground(double radius = 0) const { return {{&piece, 1}, {.radius = radius}}; }

  Mesh mesh;
  FaceTrees trees;
  Surface surface;
  Ground::Piece piece;
};

/// Loose triangles, copied under stretched and mirrored transforms, and then moved as a whole.
class GroundOfShards : public testing::Test {
 protected:
  void SetUp() override {
    std::vector<Triangle> shards(30);
    for (Triangle& shard : shards) {
      const Vec3 center = dice.point(1);
      for (Vec3& corner : shard.corners) corner = center + dice.point(0.5);
    }
    const Affine motion{dice.matrix(), dice.point(1)};
    std::vector<Affine> places(16);
    for (std::size_t i = 0; i < places.size(); ++i) {
      places[i] = {i % 2 == 0 ? dice.matrix() : mat3_cast(dice.rotation()), dice.point(3)};
      const Affine to_world = motion * places[i];
      for (Triangle face : shards) {
        for (Vec3& corner : face.corners) corner = to_world.point(corner);
        if (determinant(to_world.linear) < 0) std::swap(face.corners[0], face.corners[1]);
        faces.push_back(face);
      }
    }
    landscape.emplace(shards, places, motion);
  }

  /// The first face met going straight along `way`: -1 for down, or 1 for up to an upward face.
  [[nodiscard]] std::optional<SurfacePoint> first_met(const Vec3& point, double way) const {
    std::optional<SurfacePoint> first;
    double least = infinity;
    for (const Triangle& face : faces) {
      const auto& [a, b, c] = face.corners;
      const Vec3 solved = inverse(Mat3(b - a, c - a, -way * y_axis)) * (point - a);
      const Vec3 normal = normalize(cross(b - a, c - a));
      const bool is_met =
          solved.x >= 0 && solved.y >= 0 && solved.x + solved.y <= 1 && solved.z >= 0;
      if (!is_met || solved.z > least || (way > 0 && normal.y <= 0)) continue;
      least = solved.z;
      first = {point + least * way * y_axis, normal};
    }
    return first;
  }

  Dice dice;
  std::vector<Triangle> faces;  // In world space, wound to show the side that a viewer shows.
  std::optional<Landscape> landscape;
};

TEST_F(GroundOfShards, NearestAgreesWithTryingEveryFace) {
  for (int i = 0; i < trials / 3; ++i) {
    const Vec3 point = dice.point(i % 10 == 0 ? 1000 : 8);
    SurfacePoint expected{Vec3{infinity}, zero};
    for (const Triangle& face : faces) {
      const Vec3 closest = face.at(face.closest_weights(point));
      if (distance(closest, point) > distance(expected.point, point)) continue;
      expected = {closest, face.area_normal()};
    }
    const SurfacePoint spot = landscape->ground().nearest(point, y_axis, true).value();
    ASSERT_LT(distance(spot.point, expected.point), 1e-9);
    ASSERT_LT(apart(spot.normal, expected.normal), 1e-9);
  }
}

TEST_F(GroundOfShards, BelowAgreesWithTryingEveryFace) {
  int hits = 0;
  for (int i = 0; i < trials; ++i) {
    const Vec3 point = dice.point(5);
    std::optional<SurfacePoint> expected = first_met(point, -1);
    if (!expected || expected->normal.y <= 0) expected = first_met(point, 1);

    const std::optional<SurfacePoint> spot = landscape->ground().below(point);
    ASSERT_EQ(spot.has_value(), expected.has_value());
    if (!spot) continue;
    ++hits;
    ASSERT_LT(distance(spot->point, expected->point), 1e-9);
    ASSERT_LT(apart(spot->normal, expected->normal), 1e-9);
  }
  EXPECT_GT(hits, trials / 10);
}

TEST(Ground, NoRaySlipsBetweenFacesOrOffTheBorderFarFromTheOrigin) {
  std::vector<Triangle> tiles;
  for (int x = 0; x < 6; ++x) {
    for (int z = 0; z < 6; ++z) add_quad(tiles, {x, 0, z}, z_axis, x_axis);
  }
  const Affine place{Mat3(0.1), Vec3{6.4e6}};
  const Landscape floor(tiles, {place});
  for (const Vec3& vertex : floor.mesh.positions) {
    const Vec3 point = place.point(vertex);
    ASSERT_LT(distance(floor.ground().below(point + y_axis).value().point, point), 1e-8);
    ASSERT_TRUE(floor.ground().touching(point));
    ASSERT_FALSE(floor.ground().touching(point + 0.01 * y_axis));
  }
}

TEST(Ground, ACornerWeighsFacesByAngleAndARadiusByArea) {
  std::vector<Triangle> walls;
  add_quad(walls, zero, -z_axis, -2.0 * x_axis);
  add_quad(walls, -z_axis, z_axis, -y_axis);  // Both of its faces meet the corner.
  const Landscape step(walls);
  EXPECT_LT(apart(step.ground().nearest({1, 1, 1}, y_axis, true).value().normal, {1, 1, 0}), 1e-9);
  EXPECT_LT(apart(step.ground(9).below({-1, 1, -0.2}).value().normal, {1, 2, 0}), 1e-9);
}

TEST(Ground, ASheetWithTwoSidesShowsTheOneTowardThePoint) {
  const Landscape sheet({{{zero, z_axis, x_axis}}, {{zero, x_axis, z_axis}}});
  for (const Vec3& side : {y_axis, -y_axis}) {
    const Vec3 on_it{0.2, 0, 0.2};
    EXPECT_EQ(sheet.ground().nearest(on_it + side, -side, true).value().normal, side);
    EXPECT_EQ(sheet.ground().nearest(on_it, side, true).value().normal, side);
  }
}

}  // namespace
}  // namespace gltfaim
