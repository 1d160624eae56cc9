#pragma once

#include <span>
#include <vector>

#include <glm/vec2.hpp>

#include "math/vectors.hpp"

namespace gltfaim {

/// The corners of a convex polygon, counter-clockwise. With fewer than three, it has no area.
using Polygon = std::vector<Vec2>;

[[nodiscard]] double area_of(std::span<const Vec2> polygon);

/// The distance from `point` to the nearest side. It is negative if the point is outside, and
/// minus infinity if the polygon has no inside.
[[nodiscard]] double depth_inside(std::span<const Vec2> polygon, const Vec2& point);

struct Rectangle {
  Vec2 center{0};
  Vec2 direction{1, 0};  ///< The unit vector along its length.
  double length = 0;
  double width = 0;  ///< It is never more than the length.
};

/// The rectangle of least area around a polygon. Around a line or a point, it has no width.
[[nodiscard]] Rectangle smallest_rectangle(std::span<const Vec2> polygon);

}  // namespace gltfaim
