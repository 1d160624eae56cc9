#pragma once

#include "solve/clip_table.hpp"
#include "solve/rest_pose.hpp"

namespace gltfaim {

/// Solves each clip that a rule bakes, makes or copies, over the cache's finished rest pose.
[[nodiscard]] std::vector<ClipEdit> bake_clips(const Schedule& schedule, const ClipTable& table,
                                               const StartPoses& starts, SceneCache& cache,
                                               ResultLog& results);

}  // namespace gltfaim
