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
  std::uint32_t line = 0;  ///< It counts from 1, and is 0 for the text as a whole.
  std::uint32_t column = 0;

  /// Returns "rules.yaml:3:11", or "--weight".
  [[nodiscard]] std::string where() const;
  /// The diagnostic quotes the line, with a caret under the place.
  [[nodiscard]] Diagnostic describe(std::string message, std::string hint = {}) const;
  [[noreturn]] void fail(std::string message, std::string hint = {}) const;

  /// Returns the text of the line. It is empty if there is none, or if the file looks like UTF-16.
  [[nodiscard]] std::string_view line_text() const;
};

}  // namespace gltfaim
