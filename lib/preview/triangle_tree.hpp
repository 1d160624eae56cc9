#pragma once

#include <array>
#include <vector>

#include "gltf/mesh.hpp"
#include "scene/bvh.hpp"

namespace gltfaim::picture {

/// A mesh's triangles in 32 bits, fitted into a unit cube around the origin, for casting rays.
class TriangleTree {
 public:
  struct Hit {
    float along = 0;
    std::uint32_t face = 0;
    glm::vec3 weights{};
  };

  explicit TriangleTree(const Mesh& mesh);

  /// Replaces `hit` with the first one from `from` on, if that is nearer. No ray slips between two
  /// faces that share an edge.
  bool find_nearer(const glm::vec3& origin, const glm::vec3& direction, float from, Hit& hit) const;

 private:
  Bvh tree_;
  /// Holds each coordinate of each corner, in the tree's order, so that four faces are read at
  /// once.
  std::array<std::array<std::vector<float>, 3>, 3> corners_;
};

}  // namespace gltfaim::picture
