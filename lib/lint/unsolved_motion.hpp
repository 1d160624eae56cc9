#pragma once

#include "constraint/task.hpp"
#include "core/log.hpp"
#include "gltf/edits.hpp"
#include "scene/scene.hpp"

namespace gltfaim {

/// Warns where the output's clips will move something that a source does not follow: the source or
/// its target, if the rule has no `bake`; or the meshes inside a target, which are read at rest.
void warn_of_unsolved_motion(const Plan& plan, Scene& scene, const Edits& edits, Log& log);

}  // namespace gltfaim
