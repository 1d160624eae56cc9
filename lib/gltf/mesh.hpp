#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "gltf/accessors.hpp"
#include "math/triangle.hpp"

namespace gltfaim {

/// All primitives of a mesh as a viewer draws them.
struct Mesh {
  struct Primitive {
    std::size_t first_face;
    std::uint32_t material;  ///< Not checked against the list; may be `none`.
  };

  std::vector<Vec3> positions;     ///< Only those that are drawn, by lines and points too.
  std::vector<glm::vec3> normals;  ///< Empty unless asked for; zero where a primitive has none.
  std::vector<std::array<std::uint32_t, 3>> faces;  ///< Degenerate ones too, as they are counted.
  std::vector<Primitive> primitives;
  Box box;

  [[nodiscard]] Triangle triangle(std::size_t face) const {
    const auto& [a, b, c] = faces[face];
    return {{positions[a], positions[b], positions[c]}};
  }
};

struct MeshRequest {
  std::uint32_t mesh = 0;
  Json weights{};                    ///< A node's morph weights, in place of the mesh's.
  std::span<const Affine> joints{};  ///< For a skin: where each joint takes a vertex.
  bool with_normals = false;
};

/// Not thread-safe.
class MeshReader {
 public:
  explicit MeshReader(Accessors& accessors) : accessors_(accessors) {}

  [[nodiscard]] Mesh read(const MeshRequest& request);

 private:
  [[nodiscard]] std::vector<std::uint32_t> renumber(std::vector<std::uint32_t>& corners,
                                                    std::size_t vertex_count,
                                                    const Json& primitive);

  Accessors& accessors_;
  std::vector<std::uint32_t> new_numbers_;  // All `none` between calls.
};

}  // namespace gltfaim
