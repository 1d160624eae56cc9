#pragma once

#include <optional>
#include <span>
#include <vector>

#include "gltf/mesh.hpp"

namespace gltfaim {

/// A mesh in some space.
struct Part {
  const Mesh* mesh;
  Affine placement{};
};

/// Faces that lie in one plane and face one way.
struct Plane {
  Vec3 area_normal;  ///< Its length is twice their area.
  Vec3 point;
  std::size_t first_face;
  Vec3 centroid = point;
};

/// Returns all planes of the parts, largest first. `bounds` is the box around them.
[[nodiscard]] std::vector<Plane> find_planes(std::span<const Part> parts, const Box& bounds);

[[nodiscard]] bool has_proper_face(std::span<const Part> parts);

/// Says whether there is a face, and every face lies in one plane, whichever way it faces.
[[nodiscard]] bool lie_in_one_plane(std::span<const Part> parts, const Box& bounds);

/// Returns nothing if the mesh has no such face, or a degenerate one.
[[nodiscard]] std::optional<Plane> plane_of_face(const Mesh& mesh, std::size_t face);

}  // namespace gltfaim
