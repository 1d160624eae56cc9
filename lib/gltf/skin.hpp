#pragma once

#include <vector>

#include "gltf/accessors.hpp"

namespace gltfaim {

struct SkinJoint {
  NodeId node;
  std::optional<Affine> inverse_bind;
};

/// Returns the joints in the order in which vertices index them. A damaged skin is an `Error`.
[[nodiscard]] std::vector<SkinJoint> read_skin(std::uint32_t skin, Accessors& accessors);

}  // namespace gltfaim
