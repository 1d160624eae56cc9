#include "math/align.hpp"

#include "math/rotation.hpp"

namespace gltfaim {

Quat align(const Mat3& parent_to_world, const Quat& rest, const Vec3& unrotated_normal,
           const Vec3& normal_world) {
  // Normals leave the parent by its inverse transpose, so they enter by its transpose.
  const Mat3 into_parent = transpose(parent_to_world);
  return swing(rest * unrotated_normal, into_parent * normal_world, into_parent * y_axis) * rest;
}

Vec3 limit_tilt(const Vec3& normal_world, double max_tilt_rad) {
  if (angle_between(normal_world, y_axis) <= max_tilt_rad) return normal_world;
  const Vec3 level = across(normal_world, y_axis);
  const Vec3 downhill = length(level) > 1e-12 ? normalize(level) : z_axis;
  return y_axis * std::cos(max_tilt_rad) + downhill * std::sin(max_tilt_rad);
}

}  // namespace gltfaim
