#pragma once

#include <optional>

#include "math/vectors.hpp"

namespace gltfaim {

/// The smallest turn from `rest`, in the parent's space, after which the source's normal is
/// `normal_world` in the world. `unrotated_normal` has the source's own scale applied.
/// Opposite normals take a half turn, about the vertical where possible, so a panel stays upright.
[[nodiscard]] Quat align(const Mat3& parent_to_world, const Quat& rest,
                         const Vec3& unrotated_normal, const Vec3& normal_world);

/// Tilts a source while its `axis` stays square to `side_world`. The unit `normal` and the axis
/// have the source's own scale applied, and are not parallel.
class Tilter {
 public:
  Tilter(const Mat3& parent_to_world, const Vec3& normal, const Vec3& axis, const Vec3& side_world);

  /// Returns the rotation, in the parent's space, after which the normal is `normal_world` in the
  /// world. The axis then lies on the side of `side_world` x `normal_world`.
  [[nodiscard]] Mat3 rotation_for(const Vec3& normal_world) const {
    return frame_for(normal_world) * into_frame_;
  }

  /// Returns a vector of the source in its frame: x is the normal, and y is toward the axis.
  [[nodiscard]] Vec3 in_frame(const Vec3& unrotated) const { return into_frame_ * unrotated; }
  /// Returns the axes of that frame after the rotation, in the parent's space.
  [[nodiscard]] Mat3 frame_for(const Vec3& normal_world) const;
  /// Returns the tangent of the angle by which the axis leans toward the normal.
  [[nodiscard]] double lean() const { return lean_; }

 private:
  Mat3 to_world_;
  Vec3 side_;
  double handedness_;
  Mat3 into_frame_;
  double lean_;
};

/// Returns the rotation that keeps the unit `normal` on `normal_world`, and brings `axis` nearest
/// to `toward_world`. There is none if that lies along the normal.
[[nodiscard]] std::optional<Quat> spin_toward(const Mat3& parent_to_world, const Vec3& normal,
                                              const Vec3& axis, const Vec3& normal_world,
                                              const Vec3& toward_world);

/// The unit vector nearest to `normal_world` that is within `max_tilt_rad` of +y.
[[nodiscard]] Vec3 limit_tilt(const Vec3& normal_world, double max_tilt_rad);

}  // namespace gltfaim
