#pragma once

#include <string>
#include <string_view>

namespace gltfaim {

/// Text that was pasted from a web page, a chat or a word processor holds characters that only look
/// like YAML's spaces, quotes and dashes. This names the first in a line, or returns nothing.
[[nodiscard]] std::string describe_lookalike(std::string_view line);

/// Tells whether an unquoted value starts with a curly quote.
[[nodiscard]] bool starts_with_curly_quote(std::string_view value);

}  // namespace gltfaim
