#pragma once

#include <map>
#include <optional>

#include "scene/skins.hpp"

namespace gltfaim {

struct Skeleton;

/// The unit directions in which a character faces and stands.
struct ModelAxes {
  Vec3 forward = z_axis;
  Vec3 up = y_axis;
};

/// A skeleton as it stood when its skin was bound to it. Joints that no inverse bind matrix places
/// keep their rest pose. The space is the skin's own, which may lie any way round in the world.
class BindPose {
 public:
  /// Stands for a model with no skeleton, which faces the world's front as it rests.
  explicit BindPose(const Scene& scene) : scene_(scene) {}
  /// `declared_front` is the world direction in which the file's format says that it faces.
  BindPose(Scene& scene, Skins& skins, const Skeleton& skeleton,
           const std::optional<Vec3>& declared_front);

  /// Takes a node's axes into the pose's space. It serves any node of the scene, and `none`.
  [[nodiscard]] Affine frame(NodeId node) const;
  /// Whether an inverse bind matrix places the node, so that turning it at rest changes nothing.
  [[nodiscard]] bool is_bound(NodeId node) const;

  /// Returns the model's axes in the local axes of a node.
  [[nodiscard]] ModelAxes axes_in(NodeId node) const;
  /// Whether the character stands on its hands too.
  [[nodiscard]] bool is_quadruped() const { return is_quadruped_; }

 private:
  struct Joint {
    Affine frame;
    bool is_bound;
  };

  void place_bound_joints(Skins& skins, const Skeleton& skeleton);
  void find_axes(Skins& skins, const Skeleton& skeleton, const std::optional<Vec3>& declared_front);

  const Scene& scene_;
  std::map<NodeId, Joint> joints_;
  Affine from_world_;
  ModelAxes axes_;
  bool is_quadruped_ = false;
};

}  // namespace gltfaim
