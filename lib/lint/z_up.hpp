#pragma once

#include "constraint/scene_cache.hpp"
#include "scene/axes.hpp"

namespace gltfaim {

/// Says whether the source is a model that stands on its local z, as the file has it.
[[nodiscard]] bool is_z_up_model(const Task& task, SceneCache& cache);

/// Warns that a mode's default axes will tip such a model over. `upright_keys` spells the keys that
/// keep it standing on these axes, and `tipping_keys` are those that say that tipping is meant.
void warn_of_z_up(const Task& task, SceneCache& cache,
                  FunctionRef<std::string(const StandingAxes&)> upright_keys,
                  std::string_view tipping_keys, Log& log);

}  // namespace gltfaim
