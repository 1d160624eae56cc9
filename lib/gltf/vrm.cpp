#include "gltf/vrm.hpp"

#include "core/text.hpp"

namespace gltfaim {
namespace {

Vrm read_humanoid(const Json& extension, Vrm::Format format, std::size_t node_count) {
  Vrm vrm{format};
  const auto add = [&](const Json& role, const Json& entry) {
    // Unity's exporter writes -1 for a bone that the avatar lacks.
    const double node = parse_number(entry.find("node").raw()).value_or(-1);
    if (role.is_string() && node >= 0 && node < static_cast<double>(node_count))
      vrm.bones.push_back({role.string(), static_cast<NodeId>(node)});
  };
  const Json bones = extension.find("humanoid").find("humanBones");
  if (bones.is_array()) {
    for (const Json& entry : bones.elements()) add(entry.find("bone"), entry);
  } else if (bones.is_object()) {
    for (const auto& [role, entry] : bones.members()) add(role, entry);
  }
  return vrm;
}

}  // namespace

std::optional<Vrm> read_vrm(const Document& document) {
  using enum Vrm::Format;
  for (const auto& [name, format] : {std::pair{"VRMC_vrm", avatar_1}, std::pair{"VRM", avatar_0},
                                     std::pair{"VRMC_vrm_animation", animation}}) {
    if (const Json extension = document["extensions"].find(name))
      return read_humanoid(extension, format, document.nodes().size());
  }
  return std::nullopt;
}

}  // namespace gltfaim
