#pragma once

#include "transform/rest_pass.hpp"

namespace gltfaim {

/// Solves each clip that a rule bakes or makes, over the workshop's finished rest pose.
[[nodiscard]] std::vector<ClipEdit> bake_clips(const Order& order, const Starts& starts,
                                               Workshop& workshop, Ledger& ledger);

}  // namespace gltfaim
