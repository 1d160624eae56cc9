#include "math/polygon.hpp"

#include <algorithm>

namespace gltfaim {
namespace {

Vec2 left_of(const Vec2& direction) { return {-direction.y, direction.x}; }

const Vec2& corner_at(std::span<const Vec2> polygon, std::size_t i) {
  return polygon[i % polygon.size()];
}

/// Moves `corner` on around the polygon for as long as that leads further along `direction`.
void advance_along(std::span<const Vec2> polygon, const Vec2& direction, std::size_t& corner) {
  while (dot(corner_at(polygon, corner + 1) - corner_at(polygon, corner), direction) > 0) ++corner;
}

}  // namespace

double area_of(std::span<const Vec2> polygon) {
  double twice = 0;
  for (std::size_t i = 2; i < polygon.size(); ++i) {
    twice += dot(left_of(polygon[i - 1] - polygon[0]), polygon[i] - polygon[0]);
  }
  return twice / 2;
}

double depth_inside(std::span<const Vec2> polygon, const Vec2& point) {
  if (polygon.size() < 3) return -infinity;
  double depth = infinity;
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    const Vec2 inward = left_of(normalize(corner_at(polygon, i + 1) - polygon[i]));
    depth = std::min(depth, dot(point - polygon[i], inward));
  }
  return depth;
}

Rectangle smallest_rectangle(std::span<const Vec2> polygon) {
  if (polygon.size() < 2) return {.center = polygon.empty() ? Vec2(0) : polygon[0]};

  // One side of the rectangle lies along a side of the polygon (Freeman and Shapira, 1975). The
  // corners that touch the other three only ever move on, as Toussaint's rotating calipers do.
  Rectangle best;
  double least_area = infinity;
  std::size_t front = 0;
  std::size_t far = 0;
  std::size_t back = 0;
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    const Vec2 along = normalize(corner_at(polygon, i + 1) - polygon[i]);
    const Vec2 inward = left_of(along);
    advance_along(polygon, along, front = std::max(front, i));
    advance_along(polygon, inward, far = std::max(far, front));
    advance_along(polygon, -along, back = std::max(back, far));

    const double start = dot(corner_at(polygon, back) - polygon[i], along);
    const double end = dot(corner_at(polygon, front) - polygon[i], along);
    const double depth = std::abs(dot(corner_at(polygon, far) - polygon[i], inward));
    if ((end - start) * depth >= least_area) continue;
    least_area = (end - start) * depth;
    best = {.center = polygon[i] + (along * (start + end) + inward * depth) / 2.0,
            .direction = end - start >= depth ? along : inward,
            .length = std::max(end - start, depth),
            .width = std::min(end - start, depth)};
  }
  return best;
}

}  // namespace gltfaim
