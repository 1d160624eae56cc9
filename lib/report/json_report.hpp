#pragma once

#include <span>

#include "gltfaim/gltfaim.hpp"

namespace gltfaim {

/// Version 1 of the report, with one node to a line.
[[nodiscard]] std::string json_report(std::span<const SceneResult> results);

}  // namespace gltfaim
