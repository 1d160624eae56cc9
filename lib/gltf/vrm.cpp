#include "gltf/vrm.hpp"

#include "core/text.hpp"

namespace gltfaim {
namespace {

Json member_if_object(const Json& json, std::string_view key) {
  return json.is_object() ? json[key] : Json();
}

Vrm read_humanoid(const Json& extension, Vrm::Format format, std::size_t node_count) {
  Vrm vrm{format};
  const auto add = [&](const Json& role, const Json& entry) {
    // Unity's exporter writes -1 for a bone that the avatar lacks.
    const double node = parse_number(member_if_object(entry, "node").raw()).value_or(-1);
    if (role.is_string() && node >= 0 && node < static_cast<double>(node_count))
      vrm.bones.push_back({role.string(), static_cast<NodeId>(node)});
  };
  const Json bones = member_if_object(member_if_object(extension, "humanoid"), "humanBones");
  if (bones.is_array()) {
    for (const Json& entry : bones.elements()) add(member_if_object(entry, "bone"), entry);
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
    if (const Json extension = member_if_object(document["extensions"], name))
      return read_humanoid(extension, format, document.nodes().size());
  }
  return std::nullopt;
}

}  // namespace gltfaim
