#pragma once

#include "math/vectors.hpp"

namespace gltfaim {

/// The smallest turn from `rest`, in the parent's space, after which the source's normal is
/// `normal_world` in the world. `unrotated_normal` has the source's own scale applied.
/// Opposite normals take a half turn, about the vertical where possible, so a panel stays upright.
[[nodiscard]] Quat align(const Mat3& parent_to_world, const Quat& rest,
                         const Vec3& unrotated_normal, const Vec3& normal_world);

/// The unit vector nearest to `normal_world` that is within `max_tilt_rad` of +y.
[[nodiscard]] Vec3 limit_tilt(const Vec3& normal_world, double max_tilt_rad);

}  // namespace gltfaim
