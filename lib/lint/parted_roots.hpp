#pragma once

#include "solve/result_log.hpp"

namespace gltfaim {

/// Warns of a rule that turns all roots to one direction. Each turns about its own origin, where
/// the user most likely meant the model to turn as one.
void warn_of_parted_roots(const Plan& plan, const Scene& scene, ResultLog& results, Log& log);

}  // namespace gltfaim
