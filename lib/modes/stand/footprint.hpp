#pragma once

#include <optional>

#include "modes/stand/body.hpp"

namespace gltfaim::stand {

/// Returns the direction of a side of the smallest rectangle around the body's convex outline, as
/// seen along the unit vector `up`. If a rectangle along `preferred` is as small, that one wins.
/// It is empty if the outline fills under 90% of the rectangle, and fails if the outline is a
/// point.
[[nodiscard]] Solved<std::optional<Vec3>> footprint_side(const Body& body, const Vec3& up,
                                                         const Vec3& preferred);

}  // namespace gltfaim::stand
