#pragma once

#include <unordered_map>

#include "constraint/scene_cache.hpp"
#include "solve/result_log.hpp"
#include "solve/schedule.hpp"

namespace gltfaim {

/// Holds, for each task that may be baked, the rest pose in which it found each node that it
/// writes.
using StartPoses = std::unordered_map<const Task*, std::vector<Placement>>;

/// Solves the cache's rest pose, and its instances. A source that is right already, as the file has
/// it, is left exactly so.
[[nodiscard]] StartPoses solve_rest_pose(const Schedule& schedule, SceneCache& cache,
                                         ResultLog& results);

/// Adds the edits that make the file's rest pose into the cache's, and notes them in the outcomes.
void collect_rest_edits(Solution& solution, SceneCache& cache);

}  // namespace gltfaim
