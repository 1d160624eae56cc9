#pragma once

#include <span>
#include <vector>

#include "gltf/mesh.hpp"

namespace gltfaim {

/// Finds the exact box around a mesh in any pose, and poses only the few vertices that could lie on
/// its sides. A rigid mesh counts as one with a single joint. Queries are thread-safe.
class VertexTree {
 public:
  /// If there are no influences, all vertices follow joint 0.
  explicit VertexTree(SkinnedVertices vertices);
  VertexTree(const VertexTree&) = delete;  // Its clusters point into it.
  VertexTree& operator=(const VertexTree&) = delete;

  /// Widens `box` to hold the vertices, given where each joint takes a vertex.
  void include_in(Box& box, std::span<const Affine> joints) const;
  /// Returns the joints that any vertex follows, in ascending order.
  [[nodiscard]] std::span<const std::uint32_t> used_joints() const { return used_joints_; }

 private:
  /// Another joint, and the range of its weights in a cluster.
  struct Pull {
    std::uint32_t joint;
    double least;
    double most;
  };
  /// Vertices that lie together and follow one joint most. Its first half comes straight after it.
  struct Cluster {
    Box box{};
    std::uint32_t joint = 0;
    std::uint32_t second_half = 0;  // It is 0 for a leaf.
    std::span<const std::uint32_t> vertices{};
    std::vector<Pull> pulls{};
  };

  [[nodiscard]] std::span<const SkinnedVertices::Influence> influences(std::uint32_t vertex) const;
  [[nodiscard]] std::uint32_t main_joint(std::uint32_t vertex) const;
  [[nodiscard]] std::vector<Pull> pulls_on(const Cluster& cluster) const;
  std::uint32_t add_cluster(std::span<std::uint32_t> vertices, std::uint32_t joint);

  [[nodiscard]] Vec3 posed(std::uint32_t vertex, std::span<const Affine> joints) const;
  [[nodiscard]] static Box bound(const Cluster& cluster, std::span<const Affine> joints);
  void search(std::uint32_t cluster, const Box& around, std::span<const Affine> joints,
              Box& box) const;

  SkinnedVertices vertices_;
  std::vector<std::uint32_t> order_;
  std::vector<Cluster> clusters_;
  std::vector<std::uint32_t> roots_;
  std::vector<std::uint32_t> used_joints_;
};

}  // namespace gltfaim
