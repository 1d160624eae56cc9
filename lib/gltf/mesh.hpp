#pragma once

#include <array>
#include <cstdint>
#include <set>
#include <span>
#include <vector>

#include "gltf/accessors.hpp"
#include "math/triangle.hpp"

namespace gltfaim {

/// A mesh holds all of its primitives as a viewer draws them.
struct Mesh {
  struct Primitive {
    std::size_t first_face;
    std::uint32_t material;  ///< It may be `none`.
    bool is_double_sided = false;
  };

  /// It holds only the vertices that are drawn, by lines and points too. All are finite.
  std::vector<Vec3> positions{};
  /// It is empty unless asked for, and a normal is zero where its primitive has none.
  std::vector<glm::vec3> normals{};
  /// Degenerate faces stay, since users count them. A skipped face is made degenerate.
  std::vector<std::array<std::uint32_t, 3>> faces{};
  std::vector<Primitive> primitives{};
  Box box{};
  std::size_t skipped_vertices = 0;  ///< So many were infinite or NaN, and went with their faces.

  [[nodiscard]] bool is_double_sided(std::size_t face) const;
  [[nodiscard]] Triangle triangle(std::size_t face) const {
    const auto& [a, b, c] = faces[face];
    return {{positions[a], positions[b], positions[c]}};
  }
};

/// The vertices of a mesh before its skin is applied.
struct SkinnedVertices {
  struct Influence {
    std::uint32_t joint;
    double weight;
  };

  std::vector<Vec3> positions{};
  /// Each vertex has the influences up to its end. They name a joint once, and their weights sum
  /// to 1. A vertex with none follows joint 0.
  std::vector<std::size_t> ends{};
  std::vector<Influence> influences{};
};

struct MeshRequest {
  std::uint32_t mesh = 0;
  Json weights{};                    ///< A node's morph weights replace those of the mesh.
  std::span<const Affine> joints{};  ///< A skin says where each joint takes a vertex.
  bool with_normals = false;
  bool is_clockwise = false;           ///< The winding of the faces is reversed.
  SkinnedVertices* unposed = nullptr;  ///< If it is set, the vertices are added to it as well.
};

/// It is not thread-safe.
class MeshReader {
 public:
  explicit MeshReader(Accessors& accessors) : accessors_(accessors) {}

  [[nodiscard]] Mesh read(const MeshRequest& request);

 private:
  [[nodiscard]] Mesh read_primitives(const MeshRequest& request);
  [[nodiscard]] std::vector<std::uint32_t> renumber(std::vector<std::uint32_t>& corners,
                                                    std::size_t vertex_count,
                                                    const Json& primitive);

  Accessors& accessors_;
  std::vector<std::uint32_t> new_numbers_;  // All are `none` between calls.
  std::set<std::uint32_t> read_before_;
};

}  // namespace gltfaim
