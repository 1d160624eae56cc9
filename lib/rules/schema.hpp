#pragma once

#include <string>

namespace gltfaim {

/// A JSON Schema for rule files in their usual spelling, with which editors complete them.
[[nodiscard]] std::string rule_schema();

}  // namespace gltfaim
