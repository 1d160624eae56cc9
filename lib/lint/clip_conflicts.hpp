#pragma once

#include "constraint/constraint.hpp"
#include "core/log.hpp"
#include "solve/clip_table.hpp"

namespace gltfaim {

/// Returns the hint for a rule that has to say what `bake` should do about a clip.
[[nodiscard]] std::string bake_choices(std::string_view clip);

/// Logs an error for each rule with no `bake` whose result a clip would override.
void check_clip_conflicts(const Plan& plan, const ClipTable& table, Scene& scene, Log& log);

}  // namespace gltfaim
