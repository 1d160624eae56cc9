#pragma once

#include "transform/ledger.hpp"
#include "transform/workshop.hpp"

namespace gltfaim {

/// Warns of results that are exact and yet unlikely to be what was meant: a Z-up model that tips
/// over, and a camera that viewers will show in differing ways.
void warn_of_surprises(const Plan& plan, Workshop& workshop, Ledger& ledger, Log& log);

}  // namespace gltfaim
