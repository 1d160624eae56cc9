#pragma once

#include "constraint/scene_cache.hpp"
#include "solve/result_log.hpp"

namespace gltfaim {

/// Warns of results that are exact and yet unlikely to be what was meant. For each task that has a
/// solution, it runs the checks that belong to no mode, and then asks the mode for its own advice.
void give_advice(const Plan& plan, SceneCache& cache, ResultLog& results, Log& log);

}  // namespace gltfaim
