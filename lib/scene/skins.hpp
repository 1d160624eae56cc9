#pragma once

#include <map>
#include <optional>
#include <vector>

#include "gltf/skin_weights.hpp"
#include "scene/scene.hpp"

namespace gltfaim {

/// Reads what a scene's skins say about its joints, each part on first use. It is not thread-safe.
class Skins {
 public:
  /// A joint's place in one skin.
  struct Use {
    std::uint32_t skin;
    std::uint32_t slot;
  };

  explicit Skins(Scene& scene);

  [[nodiscard]] std::span<const Use> uses_of(NodeId joint) const;
  /// Returns nothing if the skin has no such matrices.
  [[nodiscard]] std::optional<Affine> inverse_bind(const Use& use);
  /// Returns the middle of the vertices that follow a joint, in its own axes, if there are any.
  [[nodiscard]] std::optional<Vec3> skin_center(NodeId joint);

 private:
  Scene& scene_;
  std::map<NodeId, std::vector<Use>> uses_;
  std::vector<std::vector<std::uint32_t>> meshes_by_skin_;
  std::map<std::uint32_t, std::span<const float>> matrices_by_skin_;
  std::map<std::uint32_t, std::map<std::uint32_t, JointShare>> shares_by_mesh_;
};

}  // namespace gltfaim
