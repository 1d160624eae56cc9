#include "gltf/skin_weights.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "gltf/draco.hpp"

namespace gltfaim {
namespace {

void add_joint_shares(const Json& primitive, Accessors& accessors,
                      std::map<std::uint32_t, JointShare>& shares) {
  const Json attributes = primitive["attributes"];
  std::vector<Attribute> wanted{{"POSITION", 3}};
  for (int set = 0; attributes[fmt::format("JOINTS_{}", set)]; ++set) {
    wanted.push_back({fmt::format("JOINTS_{}", set), 4});
    wanted.push_back({fmt::format("WEIGHTS_{}", set), 4});
  }
  if (wanted.size() == 1 || !attributes["POSITION"]) return;

  DracoPrimitive draco;
  if (primitive["extensions"]["KHR_draco_mesh_compression"])
    draco = decode_draco(primitive, wanted, accessors);
  const auto read = [&](const Attribute& attribute) -> std::span<const float> {
    const auto decoded = draco.attributes.find(attribute.name);
    if (decoded != draco.attributes.end()) return decoded->second;
    return accessors.floats(attributes.require(attribute.name), attribute.width);
  };

  constexpr float most_joints = 65536;
  const std::span<const float> positions = read(wanted[0]);
  for (std::size_t set = 1; set < wanted.size(); set += 2) {
    const std::span<const float> joints = read(wanted[set]);
    const std::span<const float> weights = read(wanted[set + 1]);
    const std::size_t count = std::min({positions.size() / 3 * 4, joints.size(), weights.size()});
    accessors.views().spend(count, primitive);
    for (std::size_t i = 0; i < count; ++i) {
      if (!(weights[i] > 0 && joints[i] >= 0 && joints[i] < most_joints)) continue;
      const std::span<const float> vertex = positions.subspan(i / 4 * 3, 3);
      JointShare& share = shares[static_cast<std::uint32_t>(joints[i])];
      share.weight += weights[i];
      share.weighted_sum += Vec3(vertex[0], vertex[1], vertex[2]) * double{weights[i]};
    }
  }
}

}  // namespace

std::map<std::uint32_t, JointShare> read_joint_shares(std::uint32_t mesh, Accessors& accessors) {
  std::map<std::uint32_t, JointShare> shares;
  for (const Json& primitive : accessors.document().list("meshes")[mesh]["primitives"].elements())
    add_joint_shares(primitive, accessors, shares);
  return shares;
}

}  // namespace gltfaim
