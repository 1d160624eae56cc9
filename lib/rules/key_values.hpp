#pragma once

#include "rules/rule.hpp"
#include "rules/values.hpp"

/// These functions read the values that the keys of several modes share. Each throws a located
/// `Error`.
namespace gltfaim {

/// This is the first parameter of a key's reader.
using Value = const Yaml&;

template <class... Text>
[[nodiscard]] constexpr std::array<std::string_view, sizeof...(Text)> words(Text... texts) {
  return {texts...};
}

/// Reads one of two keywords, and says whether it is the second.
[[nodiscard]] bool is_second_of(const Yaml& value, std::string_view first, std::string_view second);
/// Reads 0 to 180 degrees, and returns radians.
[[nodiscard]] double read_angle(const Yaml& value);
/// Reads a selector whose placeholders are filled in for each source.
[[nodiscard]] Selector read_template(const Yaml& value);
/// Returns a field from `read_fields`. If it is missing, the error says that `form` was expected.
[[nodiscard]] const Yaml& require(const Yaml* field, const Yaml& mapping, std::string_view form);
/// Reads `{node: SELECTOR}`.
[[nodiscard]] Selector read_node_reference(const Yaml& value);

[[nodiscard]] FileFilter read_files(const Yaml& value);
[[nodiscard]] Target read_target(const Yaml& value);
[[nodiscard]] Point read_point(const Yaml& value);
/// Reads a point, or one more keyword.
[[nodiscard]] Point read_point_or(const Yaml& value, std::string_view word, Point::Kind kind);
[[nodiscard]] Limit read_limit(const Yaml& value);
[[nodiscard]] std::optional<Quat> read_rest(const Yaml& value);

}  // namespace gltfaim
