#include "gltf/instances.hpp"

#include <fmt/format.h>

#include "core/limits.hpp"
#include "core/narrow.hpp"

namespace gltfaim {

Json instance_attributes(const Document& document, NodeId node) {
  return document.json_of(node)["extensions"]["EXT_mesh_gpu_instancing"].require("attributes");
}

std::vector<Transform> read_instances(NodeId node, Accessors& accessors) {
  const Json attributes = instance_attributes(accessors.document(), node);
  const std::vector<Json::Member> members = attributes.members();
  if (members.empty()) attributes.fail("the instances have no attribute");
  const std::uint64_t count = accessors.count(members[0].value);
  if (count > limits::instances) {
    attributes.fail(fmt::format("{} instances are more than the {} that a node may have", count,
                                limits::instances));
  }
  const auto read = [&](std::string_view name, std::uint64_t width) -> std::span<const float> {
    if (!attributes[name]) return {};
    const std::span<const float> numbers = accessors.floats(attributes[name], width);
    if (numbers.size() != count * width) {
      attributes[name].fail(fmt::format("it has {} elements, and the first attribute has {}",
                                        numbers.size() / width, count));
    }
    return numbers;
  };
  const std::span<const float> t = read("TRANSLATION", 3);
  const std::span<const float> r = read("ROTATION", 4);
  const std::span<const float> s = read("SCALE", 3);
  accessors.views().spend(count * 10, attributes);

  std::vector<Transform> instances(size_in_memory(count));
  for (std::size_t i = 0; i < count; ++i) {
    auto& [translation, rotation] = instances[i].placement;
    if (!t.empty()) translation = {t[3 * i], t[3 * i + 1], t[3 * i + 2]};
    if (!s.empty()) instances[i].scale = {s[3 * i], s[3 * i + 1], s[3 * i + 2]};
    if (r.empty()) continue;
    const Vec4 stored{r[4 * i], r[4 * i + 1], r[4 * i + 2], r[4 * i + 3]};
    if (stored == Vec4{0}) attributes["ROTATION"].fail(fmt::format("rotation {} is all zeros", i));
    rotation = quat_from_xyzw(normalize(stored));
  }
  return instances;
}

}  // namespace gltfaim
