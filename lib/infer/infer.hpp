#pragma once

#include "gltfaim/gltfaim.hpp"
#include "scene/scene.hpp"

namespace gltfaim {

/// Returns a rule file that the scene obeys. The rules are tried on `input`, which the scene was
/// loaded from, and those that would change it or draw a warning are left out.
[[nodiscard]] std::string infer_rule_file(Scene& scene, const InputFile& input,
                                          const Options& options, Log& log);

}  // namespace gltfaim
