#pragma once

#include <array>
#include <cstddef>
#include <optional>

#include "math/vectors.hpp"

namespace gltfaim {

/// Points on a triangle are given as weights of its three corners.
struct Triangle {
  std::array<Vec3, 3> corners;

  /// By counter-clockwise winding; its length is twice the area.
  [[nodiscard]] Vec3 area_normal() const {
    return cross(corners[1] - corners[0], corners[2] - corners[0]);
  }
  [[nodiscard]] Vec3 at(const Vec3& weights) const {
    return corners[0] * weights.x + corners[1] * weights.y + corners[2] * weights.z;
  }
  /// Whether it is a line or a point, to within rounding. The rest needs a proper triangle.
  [[nodiscard]] bool is_degenerate() const;

  [[nodiscard]] Vec3 closest_weights(const Vec3& point) const;

  /// The angle that the triangle fills around a point on it: a full turn inside, a half turn
  /// within `slack` of an edge, and the corner's angle within `slack` of a corner.
  [[nodiscard]] double angle_around(const Vec3& point, double slack) const;

  struct Crossing {
    double along;    ///< Where on the ray; negative behind its origin.
    double outside;  ///< How far outside the triangle; 0 inside.
    Vec3 weights;
  };
  /// Where the ray's line crosses the triangle, or passes within `slack` of it.
  [[nodiscard]] std::optional<Crossing> cross_ray(const Ray& ray, double slack) const;
};

}  // namespace gltfaim
