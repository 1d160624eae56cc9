#pragma once

#include <string_view>

#include "scene/bone.hpp"

namespace gltfaim {

/// The part of the body that a name speaks of. `arm` and `leg` leave open which bone of the limb.
// clang-format off
enum class BodyPart : std::uint8_t {
  unknown,
  hips, spine, chest, neck, head, eye,
  shoulder, arm, upper_arm, lower_arm, wrist, hand,
  leg, upper_leg, lower_leg, ankle, foot, toes,
  extra,  ///< A finger, an end marker or a prop never has a role.
};
// clang-format on

/// What the name of a bone says about it, in any rig's spelling.
struct BoneSpelling {
  BodyPart part = BodyPart::unknown;
  Side side = Side::middle;
  bool is_deform = false;   ///< The name marks a bone that moves the skin, as "DEF-" does.
  bool is_control = false;  ///< The name marks an animator's handle or a mechanism.
  bool is_twist = false;    ///< The bone only spreads or corrects the turn of another.
  int other_words = 0;
};

[[nodiscard]] BoneSpelling read_bone_name(std::string_view name);

}  // namespace gltfaim
