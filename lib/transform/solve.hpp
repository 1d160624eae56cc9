#pragma once

#include "core/log.hpp"
#include "scene/scene.hpp"
#include "transform/plan.hpp"
#include "transform/solution.hpp"

namespace gltfaim {

/// Works out every edit that a plan asks for. The edits are of no use once an error is logged.
[[nodiscard]] Solution solve_plan(const Plan& plan, Scene& scene, Log& log);

}  // namespace gltfaim
