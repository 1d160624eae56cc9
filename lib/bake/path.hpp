#pragma once

#include "constraint/layer.hpp"

namespace gltfaim {

/// Returns the pivot of the layer's source in the world, as the layer finds it at this time.
[[nodiscard]] Vec3 pivot_at(Layer& layer, double time_s);

/// Returns those cuts of the source and its ancestors in which its pivot leaps. Another cut, such
/// as the jolt of a vehicle, takes nothing from the way that the pivot travels meanwhile.
[[nodiscard]] std::vector<TimeSpan> path_cuts(Layer& layer);

/// Follows the path of the pivot, as the layer finds it, for a rule whose target is travel.
/// The result is empty if the pivot goes nowhere in this clip.
[[nodiscard]] std::optional<Travel> trace_travel(Layer& layer, double tolerance_rad);

}  // namespace gltfaim
