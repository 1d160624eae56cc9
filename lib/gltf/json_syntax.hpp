#pragma once

#include <string_view>

#include "gltf/json.hpp"
#include "gltfaim/diagnostic.hpp"

namespace gltfaim {

// simdjson checks a string or a number only as it converts it, and some valid ones do not convert:
// half a surrogate pair, or 1e999 in extras. These two check the grammar alone.

/// Tells whether every backslash in the text of a string starts a JSON escape.
[[nodiscard]] bool has_valid_escapes(std::string_view text);

/// Tells whether `token` is a JSON number, `true`, `false` or `null`.
[[nodiscard]] bool is_valid_literal(std::string_view token);

/// Says where and why a text that the index has rejected is no glTF JSON. `scanned` is what the
/// index read of it.
[[nodiscard]] Diagnostic describe_bad_json(const JsonText& source, std::string_view scanned);

}  // namespace gltfaim
