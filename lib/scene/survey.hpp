#pragma once

#include "scene/shapes.hpp"
#include "scene/surface.hpp"

namespace gltfaim {

/// Measures a whole scene at rest, in the world: how large each node is, and what lies along a ray.
/// A mesh that cannot be read gets a warning, and counts as none, as a hidden one does. It is not
/// thread-safe.
class Survey {
 public:
  struct Hit {
    NodeId node;
    Vec3 point;
    Vec3 normal;
  };

  Survey(Scene& scene, Log& log);

  [[nodiscard]] Scene& scene() const { return scene_; }
  [[nodiscard]] Affine world(NodeId node) const { return pose_.world(node); }
  /// Returns the node's own mesh, or its instances, placed in the world.
  [[nodiscard]] std::span<const Part> own_parts(NodeId node) const;
  /// These boxes are as tight as can be, and empty without a mesh.
  [[nodiscard]] const Box& own_box(NodeId node) const { return nodes_[node].own; }
  [[nodiscard]] const Box& whole_box(NodeId node) const { return nodes_[node].whole; }
  /// Says whether one of the file's scenes shows both nodes.
  [[nodiscard]] bool share_a_scene(NodeId a, NodeId b) const {
    return nodes_[a].scene == nodes_[b].scene;
  }

  /// Returns the first hit that `accept` takes, within `reach` along the ray. The meshes of `from`,
  /// of its descendants and of other scenes are passed over.
  [[nodiscard]] std::optional<Hit> cast(NodeId from, const Ray& ray, double reach,
                                        FunctionRef<bool(const Hit&)> accept);

  /// Returns the unit ray along which a camera, a spot or a directional light looks or shines.
  [[nodiscard]] std::optional<Ray> beam(NodeId node) const;
  /// Returns what that ray meets. The housing around its start counts only if nothing else is met.
  [[nodiscard]] std::optional<Hit> beam_hit(NodeId node);

  [[nodiscard]] FaceTrees& face_trees() { return trees_; }

 private:
  struct Measures {
    Box own;
    Box whole;
    std::size_t first_part = 0;
    std::size_t part_count = 0;
    std::uint32_t scene = none;
    bool is_hidden = false;
  };
  /// A mesh that is measured often is reduced to the corners of its convex hull.
  struct Outline {
    int uses = 0;
    std::vector<Vec3> corners;
  };

  void number_scenes();
  void add_parts(NodeId node);
  [[nodiscard]] Box tight_box(const Part& part);

  Scene& scene_;
  RestPose pose_;
  Shapes shapes_;
  std::vector<Measures> nodes_;
  std::vector<Part> parts_;
  std::vector<NodeId> owners_;
  std::map<const Mesh*, Outline> outlines_;
  std::uint64_t measured_vertices_ = 0;
  FaceTrees trees_;
  std::optional<Surface> surface_;
};

}  // namespace gltfaim
