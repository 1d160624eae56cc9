#pragma once

#include <atomic>
#include <deque>
#include <map>
#include <memory>
#include <string>
#include <unordered_map>
#include <unordered_set>

#include "core/function_ref.hpp"
#include "scene/geometry.hpp"
#include "scene/pose.hpp"
#include "scene/vertex_tree.hpp"

namespace gltfaim {

/// Reads a scene's meshes as a viewer shows them, each once however many nodes share it.
/// It is not thread-safe, but all that it returns is, and lives as long as it does.
class Shapes {
 public:
  using LeaveOut = FunctionRef<bool(NodeId descendant)>;

  Shapes(Scene& scene, bool with_normals)
      : scene_(scene), reader_(scene.accessors()), with_normals_(with_normals) {}

  /// Returns a node's own mesh in its own axes, without its instances. The node must have one.
  [[nodiscard]] Part own_part(NodeId node, RestPose& pose);
  /// Returns the meshes of `top` and of its descendants that are not hidden, in the axes of `top`.
  [[nodiscard]] std::vector<Part> parts(NodeId top, RestPose& pose, LeaveOut leave_out);
  /// Returns the nodes whose meshes `parts` takes.
  [[nodiscard]] std::vector<NodeId> mesh_nodes(NodeId top, LeaveOut leave_out) const;
  /// Returns a tree over the vertices of a node's mesh, before any skin is applied.
  [[nodiscard]] const VertexTree& vertex_tree(NodeId node, RestPose& pose);

  /// Equal parts share one `Geometry`, so copies of a prop are measured once.
  [[nodiscard]] const Geometry& geometry(std::vector<Part> parts);
  [[nodiscard]] const Geometry& geometry(NodeId top, RestPose& pose, LeaveOut leave_out);
  /// Leaves nothing out, and stays cheap when asked for every node of a deep tree, parents first.
  /// `pose` must be the same each time, and must not change.
  [[nodiscard]] const Geometry& whole_geometry(NodeId top, RestPose& pose);

 private:
  /// It is told of each node's placement, and of how many parts come before its own.
  using NoteNode = FunctionRef<void(NodeId, const Affine&, std::size_t first_part)>;

  /// A node's parts in the tree of an ancestor.
  struct Nested {
    PartTree::Range range;
    const Geometry* geometry = nullptr;
  };

  [[nodiscard]] std::vector<Part> walk(NodeId top, RestPose& pose, LeaveOut leave_out,
                                       NoteNode note);
  void index_subtree(NodeId top, RestPose& pose);
  [[nodiscard]] const Mesh& mesh_of(NodeId node, RestPose& pose);
  [[nodiscard]] std::vector<Affine> joint_matrices(std::uint32_t skin, RestPose& pose);
  void spend(std::uint64_t parts, std::uint64_t vertices);

  Scene& scene_;
  MeshReader reader_;
  bool with_normals_;
  // The key is the mesh, the skin, its pose, the text of the morph weights, and the winding.
  std::map<std::tuple<std::uint32_t, std::uint32_t, const RestPose*, std::string_view, bool>, Mesh>
      meshes_;
  // The key is the mesh, the number of joints, and the text of the morph weights.
  std::map<std::tuple<std::uint32_t, std::size_t, std::string_view>, VertexTree> vertex_trees_;
  std::deque<Geometry> geometries_;
  std::unordered_map<std::string_view, const Geometry*> by_parts_;
  std::unordered_set<NodeId> measured_;
  std::uint64_t measured_nodes_ = 0;  // It sums the subtrees of `measured_`.
  std::deque<PartTree> trees_;
  std::unordered_map<NodeId, Nested> nested_;
  std::atomic<std::uint64_t> placed_meshes_ = 0;
  std::atomic<std::uint64_t> placed_vertices_ = 0;
};

}  // namespace gltfaim
