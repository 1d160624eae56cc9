#include "scene/height_grid.hpp"

#include <random>

#include <gtest/gtest.h>

#include "scene/meshes.hpp"

namespace gltfaim {
namespace {

/// Terraces of one unit, each with its own slope, under a deck at a height of 5.
struct Terraces {
  static constexpr int side = 12;
  static double slope_at(double x, double z) { return std::sin(3 * std::floor(x) + std::floor(z)); }
  static bool has_deck(double x, double z) { return x > 3.3 && x < 6.8 && z > 2.6 && z < 9.1; }

  static double height_under(const Vec3& at) {
    return at.y > 5 && has_deck(at.x, at.z) ? 5 : slope_at(at.x, at.z) * (at.x - std::floor(at.x));
  }

  static Mesh mesh() {
    std::vector<Triangle> triangles;
    for (int x = 0; x < side; ++x) {
      for (int z = 0; z < side; ++z) add_quad(triangles, {x, 0, z}, z_axis, {1, slope_at(x, z), 0});
    }
    add_quad(triangles, {3.3, 5, 2.6}, 6.5 * z_axis, 3.5 * x_axis);
    return mesh_of(triangles);
  }
};

TEST(HeightGrid, ACursorThatWandersFindsTheGroundAndHowFarItsPlaneReaches) {
  const Mesh mesh = Terraces::mesh();
  const std::array parts{Part{&mesh}};
  const HeightGrid grid(parts);
  std::mt19937 random(1);
  std::normal_distribution<double> normal;
  HeightGrid::Cursor cursor;
  Vec2 place(6);
  double reaches = 0;
  for (int step = 0; step < 5000; ++step) {
    const Vec2 way{normal(random), normal(random)};
    place = clamp(place + 0.2 * way, 0.01, Terraces::side - 0.01);
    const Vec3 at{place.x, step % 2 == 0 ? 3 : 7, place.y};
    const GroundHeight ground = grid.below(at, cursor).value_or(GroundHeight{infinity});
    ASSERT_NEAR(ground.height, Terraces::height_under(at), 1e-9) << step;

    const Vec2 aside = normalize(way) * ground.reach * 0.999;
    ASSERT_NEAR(ground.height + dot(ground.slope, aside),
                Terraces::height_under(at + Vec3(aside.x, 0, aside.y)), 1e-9)
        << step;
    reaches += ground.reach;
  }
  EXPECT_GT(reaches / 5000, 0.03);
  EXPECT_FALSE(grid.below({-1, 3, 5}, cursor));
}

}  // namespace
}  // namespace gltfaim
