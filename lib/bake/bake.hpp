#pragma once

#include "solve/rest_pose.hpp"

namespace gltfaim {

/// Solves each clip that a rule bakes or makes, over the cache's finished rest pose.
[[nodiscard]] std::vector<ClipEdit> bake_clips(const Schedule& schedule, const StartPoses& starts,
                                               SceneCache& cache, ResultLog& results);

}  // namespace gltfaim
