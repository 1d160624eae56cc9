#pragma once

#include "core/log.hpp"
#include "scene/scene.hpp"
#include "transform/plan.hpp"

namespace gltfaim {

/// Whether a rule bakes or makes the clip of this name and index. A new clip has no index.
[[nodiscard]] bool is_solved_in(const Settings& settings, std::string_view clip,
                                std::optional<std::size_t> index);

/// The hint for a rule that has to say what `bake` should do about a clip.
[[nodiscard]] std::string bake_choices(std::string_view clip);

/// Logs an error for each clip name that the scene lacks, and for each rule with no `bake` whose
/// result a clip would override.
void check_clip_conflicts(const Plan& plan, Scene& scene, Log& log);

}  // namespace gltfaim
