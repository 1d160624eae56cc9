#include "math/align.hpp"

#include "math/rotation.hpp"
#include "math/transform.hpp"

namespace gltfaim {

Quat align(const Mat3& parent_to_world, const Quat& rest, const Vec3& unrotated_normal,
           const Vec3& normal_world) {
  // Normals leave the parent by its inverse transpose, so they enter by its transpose.
  const Vec3 normal = transpose(parent_to_world) * normal_world;
  // The vertical is a direction, not a normal: it enters by the inverse.
  const Vec3 vertical = transpose(normal_matrix(parent_to_world)) * y_axis;
  return swing(rest * unrotated_normal, normal, vertical) * rest;
}

Vec3 limit_tilt(const Vec3& normal_world, double max_tilt_rad) {
  if (angle_between(normal_world, y_axis) <= max_tilt_rad) return normal_world;
  const Vec3 level = across(normal_world, y_axis);
  const Vec3 downhill = length(level) > 1e-12 ? normalize(level) : z_axis;
  return y_axis * std::cos(max_tilt_rad) + downhill * std::sin(max_tilt_rad);
}

}  // namespace gltfaim
