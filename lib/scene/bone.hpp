#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "gltf/node.hpp"

namespace gltfaim {

/// The role of a bone in a character. Each right bone comes straight after its left twin.
// clang-format off
enum class Bone : std::uint8_t {
  hips, spine, chest, upper_chest, neck, head,
  left_eye, right_eye,
  left_shoulder, right_shoulder,
  left_upper_arm, right_upper_arm,
  left_lower_arm, right_lower_arm,
  left_hand, right_hand,
  left_upper_leg, right_upper_leg,
  left_lower_leg, right_lower_leg,
  left_foot, right_foot,
  left_toes, right_toes,
};

/// The roles have the names that VRM 1.0 gives them.
inline constexpr std::array<std::string_view, 24> bone_names{
    "hips", "spine", "chest", "upperChest", "neck", "head",
    "leftEye", "rightEye",
    "leftShoulder", "rightShoulder",
    "leftUpperArm", "rightUpperArm",
    "leftLowerArm", "rightLowerArm",
    "leftHand", "rightHand",
    "leftUpperLeg", "rightUpperLeg",
    "leftLowerLeg", "rightLowerLeg",
    "leftFoot", "rightFoot",
    "leftToes", "rightToes"};
// clang-format on

[[nodiscard]] inline std::string_view name_of(Bone bone) {
  return bone_names.at(static_cast<std::size_t>(bone));
}

enum class Side : std::uint8_t { left, right, middle };
inline constexpr std::array both_sides{Side::left, Side::right};

/// Returns `left_bone` or its right twin.
[[nodiscard]] constexpr Bone on_side(Bone left_bone, Side side) {
  return static_cast<Bone>(static_cast<int>(left_bone) + (side == Side::right ? 1 : 0));
}

/// Gives the node that plays each role, or `none`.
class BoneMap {
 public:
  BoneMap() { nodes_.fill(none); }

  [[nodiscard]] NodeId operator[](Bone bone) const {
    return nodes_.at(static_cast<std::size_t>(bone));
  }
  [[nodiscard]] NodeId& operator[](Bone bone) { return nodes_.at(static_cast<std::size_t>(bone)); }
  /// The nodes are in the order of `Bone`.
  [[nodiscard]] const auto& nodes() const { return nodes_; }

 private:
  std::array<NodeId, bone_names.size()> nodes_{};
};

}  // namespace gltfaim
