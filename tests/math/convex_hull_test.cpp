#include "math/convex_hull.hpp"

#include <algorithm>

#include "judge.hpp"

namespace gltfaim {
namespace {

/// The corners, edge middles, face middles and centre of a cube of side 2, each twice.
std::vector<Vec3> cube_lattice(const Mat3& linear, const Vec3& offset) {
  std::vector<Vec3> points;
  points.reserve(54);
  for (int i = 0; i < 54; ++i) {
    points.push_back(offset + linear * (Vec3(glm::ivec3(i, i / 3, i / 9) % 3) - 1.0));
  }
  return points;
}

TEST(ConvexHull, EnclosesEveryPointWithFacesThatLookOutward) {
  judge::Dice dice;
  for (int trial = 0; trial < 20; ++trial) {
    std::vector<Vec3> points(60);
    std::ranges::generate(points, [&] { return dice.point(5); });
    const std::vector<Triangle> hull = convex_hull(points);
    ASSERT_GE(hull.size(), 4U);
    Vec3 opening = zero;
    for (const Triangle& face : hull) {
      opening += face.area_normal();
      for (const Vec3& point : points) {
        ASSERT_LE(dot(point - face.corners[0], face.area_normal()), 1e-9);
      }
    }
    EXPECT_LT(length(opening), 1e-9);
  }
}

TEST(ConvexHull, HasTheVolumeOfABoxOfRepeatedAndCoplanarPointsAtAnyScale) {
  judge::Dice dice;
  for (const double scale : {1e-20, 1e-3, 1.0, 1e6, 1e20}) {
    const Mat3 linear = dice.matrix() * scale;
    const Vec3 center = dice.point(1000 * scale);
    double volume = 0;
    for (const Triangle& face : convex_hull(cube_lattice(linear, center))) {
      volume += dot(face.corners[0] - center, face.area_normal()) / 6;
    }
    EXPECT_NEAR(volume / std::abs(determinant(linear)), 8, 1e-6) << scale;
  }
}

TEST(ConvexHull, IsEmptyAndSilentWithoutAVolume) {
  const Mat3 turn = mat3_cast(judge::Dice().rotation());
  std::vector<Vec3> spoiled = cube_lattice(turn, zero);
  spoiled[7].y = std::nan("");
  testing::internal::CaptureStderr();
  for (const std::vector<Vec3>& points : {std::vector<Vec3>{}, cube_lattice(Mat3(0), x_axis),
                                          cube_lattice(turn * judge::scaling(x_axis), zero),
                                          cube_lattice(turn * judge::scaling({1, 1e-7, 1}), zero),
                                          cube_lattice(turn * 1e200, zero), spoiled}) {
    EXPECT_FALSE(span_a_volume(points));
    EXPECT_TRUE(convex_hull(points).empty());
  }
  EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
}

TEST(ConvexOutline, KeepsOnlyCornersAndGoesCounterClockwise) {
  const Polygon points{{0, 0}, {2, 1}, {1, 0}, {0, 1}, {1, 0.5}, {2, 0}, {0, 0}, {1, 1}};
  Polygon outline = convex_outline(points);
  std::ranges::rotate(outline, std::ranges::find(outline, Vec2(0, 0)));
  EXPECT_EQ(outline, (Polygon{{0, 0}, {2, 0}, {2, 1}, {0, 1}}));
}

TEST(ConvexOutline, GivesTheEndsOfALineAndOneOfEqualPoints) {
  const Polygon ends = convex_outline(Polygon{{1, 1}, {3, 3}, {0, 0}, {2, 2}});
  EXPECT_TRUE(std::ranges::is_permutation(ends, Polygon{{0, 0}, {3, 3}}));
  EXPECT_EQ(convex_outline(Polygon{{1, 2}, {1, 2}}), (Polygon{{1, 2}}));
  EXPECT_TRUE(convex_outline({}).empty());
  EXPECT_TRUE(convex_outline(Polygon{{0, 0}, {1, 0}, {0, infinity}}).empty());
}

TEST(OutlineBuilder, RemembersCornersFromLongAgo) {
  judge::Dice dice;
  const Polygon corners{{-3, -3}, {3, -3}, {0, 9}};
  OutlineBuilder builder;
  for (const Vec2& corner : corners) {
    builder.add(corner);
    for (int i = 0; i < 15'000; ++i) builder.add({dice.number(-1, 1), dice.number(-1, 1)});
  }
  EXPECT_TRUE(std::ranges::is_permutation(builder.outline(), corners));
}

}  // namespace
}  // namespace gltfaim
