#pragma once

#include <vector>

#include "gltf/accessors.hpp"

namespace gltfaim {

struct SkinJoint {
  NodeId node;
  std::optional<Affine> inverse_bind;
};

/// Returns one of the 4 x 4 matrices in `numbers`, which are stored column by column.
[[nodiscard]] Affine matrix_at(std::span<const float> numbers, std::size_t index);

/// Returns the joints in the order in which vertices index them. A damaged skin is an `Error`.
[[nodiscard]] std::vector<SkinJoint> read_skin(std::uint32_t skin, Accessors& accessors);

}  // namespace gltfaim
