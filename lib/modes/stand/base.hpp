#pragma once

#include <optional>

#include "modes/stand/body.hpp"

namespace gltfaim::stand {

/// The outward normal of each face of a convex hull. Its length is twice the face's area.
using HullNormals = std::vector<Vec3>;

/// It fails as `Body::outermost_vertices` does.
[[nodiscard]] Solved<HullNormals> hull_normals(const Body& body);

/// Returns the unit vector that is up when the body rests on its base, which is the largest flat
/// area of its hull that faces within 35 degrees of `-up`. It is empty if no such area clearly
/// wins. Asked again with its own answer as `up`, it gives that answer.
[[nodiscard]] std::optional<Vec3> level_up(const Body& body, const HullNormals& hull,
                                           const Vec3& up);

}  // namespace gltfaim::stand
