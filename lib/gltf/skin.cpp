#include "gltf/skin.hpp"

#include <fmt/format.h>

#include "gltf/typed_document.hpp"

namespace gltfaim {

Affine matrix_at(std::span<const float> numbers, std::size_t index) {
  const std::span<const float> m = numbers.subspan(16 * index, 16);
  return {{m[0], m[1], m[2], m[4], m[5], m[6], m[8], m[9], m[10]}, {m[12], m[13], m[14]}};
}

std::vector<SkinJoint> read_skin(std::uint32_t skin, Accessors& accessors) {
  const tinygltf::Skin& typed = accessors.views().typed().skin(skin);
  std::vector<SkinJoint> joints;
  joints.reserve(typed.joints.size());
  for (const int node : typed.joints) joints.push_back({static_cast<NodeId>(node), std::nullopt});
  if (typed.inverseBindMatrices == no_reference) return joints;

  const std::span<const float> numbers = accessors.floats(typed.inverseBindMatrices, 16);
  if (numbers.size() < 16 * joints.size()) {
    accessors.document().list("skins")[skin]["inverseBindMatrices"].fail(
        fmt::format("{} matrices are too few for {} joints", numbers.size() / 16, joints.size()));
  }
  for (std::size_t i = 0; i < joints.size(); ++i) joints[i].inverse_bind = matrix_at(numbers, i);
  return joints;
}

}  // namespace gltfaim
