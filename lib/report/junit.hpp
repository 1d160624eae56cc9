#pragma once

#include <span>

#include "gltfaim/gltfaim.hpp"

namespace gltfaim {

/// A suite for each scene, with a case for the scene as a whole and one for each source.
/// In a check, each node that would change is a failure.
[[nodiscard]] std::string junit_report(std::span<const SceneResult> results, bool is_check);

}  // namespace gltfaim
