#pragma once

#include <span>

#include "core/paths.hpp"
#include "gltfaim/batch.hpp"

// Each of these throws an `Error` for a path that `reader` would misread however it is escaped.
namespace gltfaim {

[[nodiscard]] std::string depfile_target(const fs::path& path, DepfileReader reader);
[[nodiscard]] std::string depfile_prerequisite(const fs::path& path, DepfileReader reader);

/// Says that a scene's output depends on its input, the rule files and its resources.
[[nodiscard]] std::string depfile_rule(const SceneResult& scene,
                                       std::span<const fs::path> rule_files, DepfileReader reader);

}  // namespace gltfaim
