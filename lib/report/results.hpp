#pragma once

#include "gltfaim/report.hpp"
#include "scene/scene.hpp"
#include "solve/solution.hpp"

namespace gltfaim {

/// Fills in the nodes of `result`, and their counts. For a check, a change within the tolerances
/// of `options` counts as none.
void list_outcomes(const Solution& solution, const Scene& scene, const Options& options,
                   bool is_check, SceneResult& result);

}  // namespace gltfaim
