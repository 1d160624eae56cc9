#pragma once

#include "rules/mode_table.hpp"

namespace gltfaim {

/// Returns the table of all modes. It is all that other layers may include of this folder.
[[nodiscard]] const ModeTable& mode_table();

}  // namespace gltfaim
