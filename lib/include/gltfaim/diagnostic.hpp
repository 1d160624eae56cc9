#pragma once

#include <string>

namespace gltfaim {

enum class Severity { warning, error };

/// One fault, told so that its reader can fix it. Names in it are raw: escape them for display.
struct Diagnostic {
  Severity severity = Severity::error;
  std::string where{};  ///< "rules.yaml:3:11", "scene.glb:/nodes/4/scale", or a file.
  std::string message{};
  std::string hint{};     ///< What to do about it; may be empty.
  std::string excerpt{};  ///< The rule file's line and a caret under it; may be empty.
};

}  // namespace gltfaim
