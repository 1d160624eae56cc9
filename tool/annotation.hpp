#pragma once

#include <string>
#include <string_view>

#include "gltfaim/diagnostic.hpp"

/// These functions speak the workflow commands of GitHub Actions.
namespace gltfaim::tool {

/// Returns the line that pins a diagnostic to its file, and to its line if it has one. `scene` is
/// the scene that it is about, if any.
[[nodiscard]] std::string annotation(const Diagnostic& diagnostic, std::string_view scene);

/// Keeps the runner from taking a name in an ordinary line for a command.
[[nodiscard]] std::string without_commands(std::string line);

}  // namespace gltfaim::tool
