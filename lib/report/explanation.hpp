#pragma once

#include "constraint/task.hpp"
#include "gltfaim/gltfaim.hpp"
#include "scene/scene.hpp"
#include "solve/solution.hpp"

namespace gltfaim {

/// Gives each of `nodes`, which are sorted by index, its target and, with `explains`, its
/// explanation.
void trace_results(const Plan& plan, Scene& scene, const Solution& solution, bool explains,
                   std::span<NodeResult> nodes);

}  // namespace gltfaim
