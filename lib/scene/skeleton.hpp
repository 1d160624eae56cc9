#pragma once

#include <map>
#include <optional>
#include <vector>

#include "gltf/vrm.hpp"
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
  [[nodiscard]] const std::optional<Vrm>& vrm() const { return vrm_; }

  /// Reads the inverse bind matrices on first use.
  [[nodiscard]] const BindPose& bind_pose(const Skeleton& skeleton);

 private:
  [[nodiscard]] bool is_avatar(const Skeleton& skeleton) const;

  Scene& scene_;
  Skins skins_;
  std::optional<Vrm> vrm_;
  std::vector<Skeleton> skeletons_;
  std::map<NodeId, std::size_t> skeleton_of_node_;
  std::map<const Skeleton*, BindPose> bind_poses_;
};

}  // namespace gltfaim
