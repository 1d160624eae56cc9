#pragma once

#include "constraint/scene_cache.hpp"
#include "solve/solution.hpp"

namespace gltfaim {

/// Tries the rules on their own result where that can differ, and warns of each node whose rest
/// pose a second run would change again. It leaves the cache's rest pose reading that result as its
/// input, so it comes last.
void warn_of_second_run(const Solution& solution, SceneCache& cache, Log& log);

}  // namespace gltfaim
