#pragma once

#include <span>
#include <vector>

#include "math/polygon.hpp"
#include "math/triangle.hpp"

namespace gltfaim {

/// Whether the points are finite, and leave every plane by more than 32-bit files round by.
[[nodiscard]] bool span_a_volume(std::span<const Vec3> points);

/// The faces of the points' convex hull, wound counter-clockwise as seen from outside. A flat side
/// comes as several triangles, some of which may have no area. There are none without a volume.
[[nodiscard]] std::vector<Triangle> convex_hull(std::span<const Vec3> points);

/// The corners of the points' convex hull, counter-clockwise. Points in one line give its two ends,
/// and equal points give one. The result is empty if there is no point, or one is not finite.
[[nodiscard]] Polygon convex_outline(std::span<const Vec2> points);

/// Finds the `convex_outline` of any number of points in bounded memory.
class OutlineBuilder {
 public:
  void add(const Vec2& point) {
    points_.push_back(point);
    if (points_.size() >= capacity_) compact();
  }
  [[nodiscard]] Polygon outline() const { return convex_outline(points_); }

 private:
  void compact();

  std::vector<Vec2> points_;
  std::size_t capacity_ = 1U << 15U;
};

}  // namespace gltfaim
