#pragma once

#include <cstdint>
#include <string>

#include "gltfaim/diagnostic.hpp"

namespace gltfaim {

/// A rule file, or the value of one flag.
struct RuleText {
  std::string name;
  std::string text;
  bool is_flag = false;
};

/// A place in a `RuleText`, which must outlive it.
struct Location {
  const RuleText* source = nullptr;
  std::uint32_t line = 0;  ///< From 1; 0 for the text as a whole.
  std::uint32_t column = 0;

  /// "rules.yaml:3:11", or "--weight".
  [[nodiscard]] std::string where() const;
  /// With the line, and a caret under the place.
  [[nodiscard]] Diagnostic describe(std::string message, std::string hint = {}) const;
  [[noreturn]] void fail(std::string message, std::string hint = {}) const;

  /// The text of the line; empty if there is none, or if it is not UTF-8.
  [[nodiscard]] std::string_view line_text() const;
};

}  // namespace gltfaim
