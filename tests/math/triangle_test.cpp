#include "math/triangle.hpp"

#include "math/judge.hpp"

namespace gltfaim {
namespace {

using namespace judge;

constexpr Triangle flat{{zero, {0, 0, 2}, {2, 0, 0}}};

TEST(Triangle, IsDegenerateByShapeAndNotBySize) {
  EXPECT_FALSE((Triangle{{zero, x_axis * 1e-20, y_axis * 1e-20}}).is_degenerate());
  EXPECT_TRUE((Triangle{{zero, {0.1, 0.2, 0.3}, {0.3, 0.6, 0.9}}}).is_degenerate());
  EXPECT_TRUE((Triangle{{x_axis, x_axis, x_axis}}).is_degenerate());
}

TEST(Triangle, NoCornerLiesBeyondTheClosestPoint) {
  Dice dice;
  for (int i = 0; i < 10 * trials; ++i) {
    const Triangle triangle{{dice.point(1), dice.point(1), dice.point(1)}};
    const Vec3 point = dice.point(2);
    const Vec3 weights = triangle.closest_weights(point);
    ASSERT_GE(glm::min(weights.x, glm::min(weights.y, weights.z)), 0);
    ASSERT_NEAR(weights.x + weights.y + weights.z, 1, 1e-12);
    // On a convex shape, this holds for the closest point and no other.
    const Vec3 closest = triangle.at(weights);
    for (const Vec3& corner : triangle.corners) {
      ASSERT_LT(dot(point - closest, corner - closest), 1e-10);
    }
  }
}

TEST(Triangle, FillsATurnInsideAHalfOnAnEdgeAndItsAngleAtACorner) {
  EXPECT_DOUBLE_EQ(flat.angle_around({0.5, 0, 0.5}, 1e-6), 360 * degree);
  EXPECT_DOUBLE_EQ(flat.angle_around({1, 1e-7, 1}, 1e-6), 180 * degree);
  EXPECT_DOUBLE_EQ(flat.angle_around({2, 1e-7, 0}, 1e-6), 45 * degree);
}

TEST(Triangle, ALineCrossesItAheadOrBehind) {
  const Triangle::Crossing ahead = flat.cross_ray({{1, 6, 0.5}, {0, -2, 0}}, 0).value();
  EXPECT_EQ(ahead.along, 3);
  EXPECT_EQ(ahead.weights, Vec3(0.25, 0.25, 0.5));
  EXPECT_EQ(flat.cross_ray({{1, 6, 0.5}, y_axis}, 0).value().along, -6);
  EXPECT_FALSE(flat.cross_ray({{-1, 0, 0.5}, x_axis}, 1));
}

TEST(Triangle, SlackCatchesARayThatJustMisses) {
  const Ray beside{{-0.01, 1, 1}, -y_axis};
  EXPECT_FALSE(flat.cross_ray(beside, 0.009));
  EXPECT_NEAR(flat.cross_ray(beside, 0.011).value().outside, 0.01, 1e-12);
}

}  // namespace
}  // namespace gltfaim
