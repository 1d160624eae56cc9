#pragma once

#include <span>

#include "gltfaim/gltfaim.hpp"

namespace gltfaim {

/// For Make and Ninja: each output depends on its input, that input's resources and the rule files.
/// A path that the format cannot spell is an `Error`.
[[nodiscard]] std::string depfile(std::span<const SceneResult> results,
                                  std::span<const std::filesystem::path> rule_files);

}  // namespace gltfaim
