#pragma once

#include "core/log.hpp"
#include "scene/scene.hpp"
#include "transform/plan.hpp"

namespace gltfaim {

/// Logs an error for each clip name that the scene lacks. For rules with no `bake`, logs an error
/// where a clip would override the result, and a warning where one would outdate it.
void check_clip_conflicts(const Plan& plan, Scene& scene, Log& log);

/// Whether a `bake` entry means the clip at `index`: by its name, or as "#2".
[[nodiscard]] bool names_clip(std::string_view typed, const Clip& clip, std::size_t index);

}  // namespace gltfaim
