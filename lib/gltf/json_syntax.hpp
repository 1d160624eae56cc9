#pragma once

#include <string_view>

#include "gltf/json.hpp"
#include "gltfaim/diagnostic.hpp"

namespace gltfaim {

// simdjson checks a string or a number only as it converts it, and some valid ones do not convert:
// half a surrogate pair, or 1e999 in extras. These two check the grammar alone.

/// Whether every backslash in the text of a string starts a JSON escape.
[[nodiscard]] bool has_valid_escapes(std::string_view text);

/// Whether `token` is a JSON number, `true`, `false` or `null`.
[[nodiscard]] bool is_valid_literal(std::string_view token);

/// Where and why a text is no glTF JSON, for one that the index has rejected.
[[nodiscard]] Diagnostic describe_bad_json(const JsonText& source);

}  // namespace gltfaim
