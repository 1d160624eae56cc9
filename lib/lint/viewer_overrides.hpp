#pragma once

#include "constraint/task.hpp"
#include "scene/scene.hpp"

namespace gltfaim {

/// Warns where viewers will place a node by something other than what the rules write or read: a
/// VRM constraint, a behaviour graph, or a second place among a scene's roots.
void warn_of_viewer_overrides(const Plan& plan, const Scene& scene, Log& log);

}  // namespace gltfaim
