#pragma once

#include "bake/constraint_stack.hpp"

namespace gltfaim {

/// A turn too sudden to be seen as motion.
struct Jump {
  NodeId node = none;
  double time_s = 0;
  double angle_rad = 0;
};

/// Returns the largest jump of over 10 degrees within 2 ms at a time when no input jumps.
[[nodiscard]] std::optional<Jump> find_jump(const ConstraintStack& stack,
                                            const LimbSamples& samples);

}  // namespace gltfaim
