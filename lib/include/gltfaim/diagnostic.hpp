#pragma once

#include <string>

namespace gltfaim {

/// A note tells of a choice that was made for the user. It is no fault, and fails no strict run.
enum class Severity { warning, error, note };

/// One fault, told so that its reader can fix it. Names in it are raw: escape them for display.
struct Diagnostic {
  Severity severity = Severity::error;
  std::string where{};  ///< "rules.yaml:3:11", "scene.glb:/nodes/4/scale", or a file.
  std::string message{};
  std::string hint{};     ///< What to do about it; may be empty.
  std::string excerpt{};  ///< The rule file's line and a caret under it; may be empty.
};

}  // namespace gltfaim
