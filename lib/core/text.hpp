#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/function_ref.hpp"

namespace gltfaim {

inline constexpr std::string_view utf8_bom = "\xEF\xBB\xBF";
inline constexpr std::string_view whitespace = " \t\r\n";

[[nodiscard]] inline bool continues_character(char byte) { return (byte & 0xC0) == 0x80; }
[[nodiscard]] std::size_t character_count(std::string_view utf8);
[[nodiscard]] std::string lower_case(std::string_view text);
[[nodiscard]] std::string_view trim(std::string_view text);
[[nodiscard]] std::vector<std::string_view> split(std::string_view text, char separator);

/// Reads a finite number that fills all of `text`, as `strtod` rounds it in the "C" locale.
[[nodiscard]] std::optional<double> parse_number(std::string_view text);

/// Spells control characters and broken UTF-8 as `\x1b`, which is safe for a terminal.
[[nodiscard]] std::string printable(std::string_view text);

/// Returns "1 node" or "2 nodes".
[[nodiscard]] std::string counted(std::size_t count, std::string_view noun);

/// Returns "a, b and c". A long list ends in "and 7 more".
[[nodiscard]] std::string listed(std::size_t count, FunctionRef<std::string(std::size_t)> item,
                                 std::string_view conjunction = "and");

/// Returns "did you mean 'Turret'?" for the closest candidate, or nothing if none is close.
[[nodiscard]] std::string did_you_mean(std::string_view typed,
                                       std::span<const std::string_view> candidates);

}  // namespace gltfaim
