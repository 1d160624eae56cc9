#pragma once

#include <vector>

#include "gltf/mesh.hpp"

namespace gltfaim {

/// A mesh in which no two faces share a vertex.
inline Mesh mesh_of(const std::vector<Triangle>& triangles) {
  Mesh mesh;
  for (const Triangle& triangle : triangles) {
    const auto first = static_cast<std::uint32_t>(mesh.positions.size());
    mesh.faces.push_back({first, first + 1, first + 2});
    for (const Vec3& corner : triangle.corners) {
      mesh.positions.push_back(corner);
      mesh.box.include(corner);
    }
  }
  return mesh;
}

/// Adds a parallelogram that faces along the cross product of its sides.
inline void add_quad(std::vector<Triangle>& triangles, const Vec3& corner, const Vec3& a,
                     const Vec3& b) {
  triangles.push_back({{corner, corner + a, corner + b}});
  triangles.push_back({{corner + a, corner + a + b, corner + b}});
}

}  // namespace gltfaim
