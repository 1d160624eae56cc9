#include "math/polygon.hpp"

#include <algorithm>

#include "judge.hpp"

namespace gltfaim {
namespace {

/// Corners at random places on an ellipse.
Polygon random_polygon(judge::Dice& dice, std::size_t count) {
  std::vector<double> angles(count);
  std::ranges::generate(angles, [&] { return dice.number(0, 2 * pi); });
  std::ranges::sort(angles);
  const double width = dice.number(0.2, 3);
  Polygon polygon;
  for (const double angle : angles) polygon.emplace_back(width * std::cos(angle), std::sin(angle));
  return polygon;
}

Box box_along(const Polygon& polygon, const Vec2& direction) {
  Box box;
  for (const Vec2& corner : polygon) {
    box.include({dot(corner, direction), dot(corner, {-direction.y, direction.x}), 0});
  }
  return box;
}

TEST(Polygon, MeasuresAreaAndDepth) {
  const Polygon triangle{{0, 0}, {4, 0}, {0, 3}};
  EXPECT_DOUBLE_EQ(area_of(triangle), 6);
  EXPECT_DOUBLE_EQ(depth_inside(triangle, {1, 1}), 1);
  EXPECT_DOUBLE_EQ(depth_inside(triangle, {1, -2}), -2);
  EXPECT_EQ(depth_inside(Polygon{{0, 0}, {2, 0}}, {1, 0}), -infinity);
}

TEST(SmallestRectangle, FitsTightlyAndIsNoLargerThanAtAnyOtherAngle) {
  judge::Dice dice;
  for (std::size_t count = 2; count < 30; ++count) {
    SCOPED_TRACE(count);
    const Polygon polygon = random_polygon(dice, count);
    const Rectangle found = smallest_rectangle(polygon);
    const Box box = box_along(polygon, found.direction);
    EXPECT_GE(found.length, found.width);
    EXPECT_LT(distance(box.size(), {found.length, found.width, 0}), 1e-12);
    EXPECT_LT(distance(box.center(), box_along({found.center}, found.direction).min), 1e-12);
    for (int degrees = 0; degrees < 90; ++degrees) {
      const double angle = degrees * judge::degree;
      const Vec3 size = box_along(polygon, {std::cos(angle), std::sin(angle)}).size();
      ASSERT_LE(found.length * found.width, size.x * size.y + 1e-12);
    }
  }
}

}  // namespace
}  // namespace gltfaim
