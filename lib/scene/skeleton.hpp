#pragma once

#include <map>
#include <optional>
#include <vector>

#include "scene/bind_pose.hpp"
#include "scene/bone.hpp"
#include "scene/skins.hpp"

namespace gltfaim {

/// A connected tree of joints, or the bones of a VRM's map.
struct Skeleton {
  /// The joints and any plain nodes between them are in tree order, so the first is the root.
  std::vector<NodeId> nodes;
  BoneMap bones{};

  [[nodiscard]] NodeId root() const { return nodes.front(); }
};

/// The skeletons of a scene, as `Scene::skeletons` gives them. Only the `const` members are
/// thread-safe.
class Skeletons {
 public:
  explicit Skeletons(Scene& scene);

  /// They are in tree order.
  [[nodiscard]] std::span<const Skeleton> all() const { return skeletons_; }
  /// Returns null for a node that is in no skeleton.
  [[nodiscard]] const Skeleton* containing(NodeId node) const;
  [[nodiscard]] std::optional<Bone> role_of(NodeId node) const;
  /// Returns the character that a node is part of: the skeleton that holds or carries the node, or
  /// else the first that the node carries. It is null if there is none.
  [[nodiscard]] const Skeleton* character_of(NodeId node) const;
  /// Says whether a VRM's map names the skeleton's bones.
  [[nodiscard]] bool is_avatar(const Skeleton& skeleton) const;

  /// Reads the inverse bind matrices on first use.
  [[nodiscard]] const BindPose& bind_pose(const Skeleton& skeleton);
  /// Returns that of the node's character, or the rest pose if it is part of none.
  [[nodiscard]] const BindPose& bind_pose_of(NodeId node);

 private:
  Scene& scene_;
  Skins skins_;
  const Vrm* vrm_;
  BindPose rest_pose_;
  std::vector<Skeleton> skeletons_;
  std::map<NodeId, std::size_t> skeleton_of_node_;
  std::map<const Skeleton*, BindPose> bind_poses_;
};

}  // namespace gltfaim
