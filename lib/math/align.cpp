#include "math/align.hpp"

#include <algorithm>

#include "math/golden_section.hpp"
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

Tilter::Tilter(const Mat3& parent_to_world, const Vec3& normal, const Vec3& axis,
               const Vec3& side_world)
    : to_world_(parent_to_world),
      side_(side_world * parent_to_world),
      handedness_(handedness(parent_to_world)) {
  const Vec3 level = renormalize(across(axis, normal));
  into_frame_ = transpose(Mat3(normal, level, cross(normal, level)));
  lean_ = dot(axis, normal) / dot(axis, level);
}

Mat3 Tilter::frame_for(const Vec3& normal_world) const {
  const Vec3 normal = normal_world * to_world_;
  const Vec3 up = normalize(normal);
  const Vec3 square = normalize(cross(side_, normal));
  Vec3 ahead = handedness_ * square;
  if (lean_ != 0) {
    // An axis that leans toward the normal turns aside by as much as the normal leans sideways.
    const Vec3 level_side = cross(up, square);
    const double aside = std::clamp(-lean_ * dot(up, side_) / dot(level_side, side_), -1.0, 1.0);
    ahead = aside * level_side + std::sqrt(1 - aside * aside) * ahead;
  }
  return {up, ahead, cross(up, ahead)};
}

std::optional<Quat> spin_toward(const Mat3& parent_to_world, const Vec3& normal, const Vec3& axis,
                                const Vec3& normal_world, const Vec3& toward_world) {
  if (are_parallel(toward_world, normal_world)) return std::nullopt;
  const Quat abreast =
      glm::quat_cast(Tilter(parent_to_world, normal, axis, cross(normal_world, toward_world))
                         .rotation_for(normal_world));
  const bool leans = std::abs(dot(axis, normal)) > 1e-9 * length(axis);
  if (!leans || distortion(parent_to_world) < 1 + 1e-6) return abreast;

  // A leaning axis sweeps a cone, and the nearest line of a stretched cone has to be searched for.
  const auto spun = [&](double angle_rad) { return abreast * glm::angleAxis(angle_rad, normal); };
  const auto miss_rad = [&](double angle_rad) {
    return angle_between(parent_to_world * (spun(angle_rad) * axis), toward_world);
  };
  constexpr int sectors = 64;
  constexpr double sector_rad = 2 * pi / sectors;
  double best_rad = 0;
  for (int i = 1; i < sectors; ++i) {
    if (miss_rad(i * sector_rad) < miss_rad(best_rad)) best_rad = i * sector_rad;
  }
  return spun(golden_section(best_rad - sector_rad, best_rad + sector_rad, 36, miss_rad));
}

Vec3 limit_tilt(const Vec3& normal_world, double max_tilt_rad) {
  if (angle_between(normal_world, y_axis) <= max_tilt_rad) return normal_world;
  const Vec3 level = across(normal_world, y_axis);
  const Vec3 downhill = length(level) > 1e-12 ? normalize(level) : z_axis;
  return y_axis * std::cos(max_tilt_rad) + downhill * std::sin(max_tilt_rad);
}

}  // namespace gltfaim
