#pragma once

#include <cstdint>
#include <map>

#include "gltf/accessors.hpp"

namespace gltfaim {

/// The vertices that follow one joint, each counted by its weight.
struct JointShare {
  double weight = 0;
  Vec3 weighted_sum = zero;
};

/// Reads which joints a mesh follows. The keys are places in a skin's list of joints.
[[nodiscard]] std::map<std::uint32_t, JointShare> read_joint_shares(std::uint32_t mesh,
                                                                    Accessors& accessors);

}  // namespace gltfaim
