#pragma once

#include "pipeline/solved_scene.hpp"

namespace gltfaim {

/// Returns the guides of each rule in the rest pose that the solution writes, in file order.
[[nodiscard]] std::vector<Guide> list_guides(SolvedScene& solved);

}  // namespace gltfaim
