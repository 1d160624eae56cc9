#pragma once

#include <vector>

#include "scene/planes.hpp"

namespace gltfaim {

/// The underside of some geometry, for one direction that counts as up.
struct Sole {
  /// These are the corners of the convex outline of the vertices in the lowest 2% of the height,
  /// in order, each lowered to the lowest vertex. There are none if there is no vertex.
  std::vector<Vec3> outline{};
  /// If several vertices are the lowest, as across a tyre, this is their middle.
  Vec3 lowest = zero;
};

/// `up` has unit length.
[[nodiscard]] Sole find_sole(std::span<const Part> parts, const Vec3& up);

/// Returns the two ends of an outline's middle line if the outline, once `stretch` is applied, is
/// under 30% as wide as it is long.
[[nodiscard]] std::optional<std::array<Vec3, 2>> middle_line(std::span<const Vec3> outline,
                                                             const Vec3& up, const Mat3& stretch);

}  // namespace gltfaim
