#pragma once

#include "constraint/task.hpp"
#include "scene/scene.hpp"
#include "solve/solution.hpp"

namespace gltfaim {

/// Warns of results that harm a character: a bone that is stretched, a VRM that has left its
/// T-pose, or a clip that VRM viewers will not play.
void warn_of_rig_faults(const Plan& plan, Scene& scene, const Solution& solution, Log& log);

}  // namespace gltfaim
