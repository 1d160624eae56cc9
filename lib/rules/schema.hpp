#pragma once

#include <string>

#include "rules/mode_table.hpp"

namespace gltfaim {

/// Returns a JSON Schema for rule files in their usual spelling, with which editors complete them.
[[nodiscard]] std::string rule_schema(const ModeTable& modes);

}  // namespace gltfaim
