#include "scene/skins.hpp"

#include "gltf/skin.hpp"

namespace gltfaim {

Skins::Skins(Scene& scene) : scene_(scene), meshes_by_skin_(scene.document().list("skins").size()) {
  for (std::uint32_t skin = 0; skin < meshes_by_skin_.size(); ++skin) {
    const Nodes joints = scene.joints(skin);
    for (std::uint32_t slot = 0; slot < joints.size(); ++slot)
      uses_[joints[slot]].push_back({skin, slot});
  }
  for (const Node& node : scene.document().nodes()) {
    if (node.skin < meshes_by_skin_.size() && node.mesh != none)
      meshes_by_skin_[node.skin].push_back(node.mesh);
  }
}

std::span<const Skins::Use> Skins::uses_of(NodeId joint) const {
  const auto found = uses_.find(joint);
  return found == uses_.end() ? std::span<const Use>() : found->second;
}

std::optional<Affine> Skins::inverse_bind(const Use& use) {
  if (!matrices_by_skin_.contains(use.skin)) {
    const Json accessor = scene_.document().list("skins")[use.skin]["inverseBindMatrices"];
    matrices_by_skin_.emplace(
        use.skin, accessor ? scene_.accessors().floats(accessor, 16) : std::span<const float>());
  }
  const std::span<const float> numbers = matrices_by_skin_.at(use.skin);
  if (use.slot >= numbers.size() / 16) return std::nullopt;
  return matrix_at(numbers, use.slot);
}

std::optional<Vec3> Skins::skin_center(NodeId joint) {
  JointShare total;
  for (const Use& use : uses_of(joint)) {
    for (const std::uint32_t mesh : meshes_by_skin_[use.skin]) {
      if (!shares_by_mesh_.contains(mesh))
        shares_by_mesh_.emplace(mesh, read_joint_shares(mesh, scene_.accessors()));
      const auto& shares = shares_by_mesh_.at(mesh);
      const auto found = shares.find(use.slot);
      if (found == shares.end()) continue;
      const auto& [weight, sum] = found->second;
      total.weight += weight;
      total.weighted_sum += weight * inverse_bind(use).value_or(Affine{}).point(sum / weight);
    }
  }
  return total.weight > 0 ? std::optional(total.weighted_sum / total.weight) : std::nullopt;
}

}  // namespace gltfaim
