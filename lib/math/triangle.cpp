#include "math/triangle.hpp"

#include <algorithm>

namespace gltfaim {
namespace {

const Vec3& corner(const Triangle& triangle, int i) {
  return triangle.corners[static_cast<std::size_t>(i % 3)];
}

/// The weights of the point's projection onto the triangle's plane.
Vec3 plane_weights(const Triangle& triangle, const Vec3& point) {
  const Vec3 normal = triangle.area_normal();
  const Vec3 offset = point - triangle.corners[0];
  const double squared = dot(normal, normal);
  const double b = dot(cross(offset, triangle.corners[2] - triangle.corners[0]), normal) / squared;
  const double c = dot(cross(triangle.corners[1] - triangle.corners[0], offset), normal) / squared;
  return {1 - b - c, b, c};
}

/// The weights of the nearest point on the edge that starts at corner `i`.
Vec3 edge_weights(const Triangle& triangle, int i, const Vec3& point) {
  const Vec3 edge = corner(triangle, i + 1) - corner(triangle, i);
  const double t = std::clamp(dot(point - corner(triangle, i), edge) / dot(edge, edge), 0.0, 1.0);
  Vec3 weights = zero;
  weights[i] = 1 - t;
  weights[(i + 1) % 3] = t;
  return weights;
}

bool is_inside(const Vec3& weights) { return weights.x >= 0 && weights.y >= 0 && weights.z >= 0; }

}  // namespace

bool Triangle::is_degenerate() const {
  const double size =
      std::max(largest_part(corners[1] - corners[0]), largest_part(corners[2] - corners[0]));
  return !(largest_part(area_normal()) > 1e-10 * size * size);
}

Vec3 Triangle::closest_weights(const Vec3& point) const {
  const Vec3 projected = plane_weights(*this, point);
  if (is_inside(projected)) return projected;
  Vec3 best = x_axis;
  double least = infinity;
  for (int i = 0; i < 3; ++i) {
    if (projected[(i + 2) % 3] >= 0) continue;  // The point is not beyond this edge.
    const Vec3 weights = edge_weights(*this, i, point);
    // Measured within the plane: a far point's height would drown the difference.
    const Vec3 offset = at(weights) - at(projected);
    if (dot(offset, offset) >= least) continue;
    least = dot(offset, offset);
    best = weights;
  }
  return best;
}

double Triangle::angle_around(const Vec3& point, double slack) const {
  for (int i = 0; i < 3; ++i) {
    const Vec3& tip = corner(*this, i);
    if (distance(point, tip) <= slack) {
      return angle_between(corner(*this, i + 1) - tip, corner(*this, i + 2) - tip);
    }
  }
  for (int i = 0; i < 3; ++i) {
    if (distance(point, at(edge_weights(*this, i, point))) <= slack) return pi;
  }
  return 2 * pi;
}

std::optional<Triangle::Crossing> Triangle::cross_ray(const Ray& ray, double slack) const {
  const Vec3 normal = area_normal();
  const double approach = dot(normal, ray.direction);
  if (std::abs(approach) <= 1e-7 * largest_part(normal) * largest_part(ray.direction)) {
    return std::nullopt;
  }
  const double along = dot(normal, corners[0] - ray.origin) / approach;
  const Vec3 point = ray.origin + along * ray.direction;
  if (const Vec3 weights = plane_weights(*this, point); is_inside(weights)) {
    return Crossing{along, 0, weights};
  }
  if (slack == 0) return std::nullopt;
  const Vec3 weights = closest_weights(point);
  const double outside = distance(point, at(weights));
  if (outside > slack) return std::nullopt;
  return Crossing{along, outside, weights};
}

}  // namespace gltfaim
