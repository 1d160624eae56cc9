#pragma once

#include <unordered_map>

#include "transform/ledger.hpp"
#include "transform/order.hpp"
#include "transform/workshop.hpp"

namespace gltfaim {

/// For each task that may be baked, the rest pose in which it found its source.
using Starts = std::unordered_map<const Task*, Placement>;

/// Solves the workshop's rest pose, and its instances. A source that is right already, as the file
/// has it, is left exactly so.
[[nodiscard]] Starts solve_rest_pose(const Order& order, Workshop& workshop, Ledger& ledger);

}  // namespace gltfaim
