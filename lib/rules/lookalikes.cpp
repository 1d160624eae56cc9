#include "rules/lookalikes.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "core/text.hpp"

namespace gltfaim {
namespace {

struct Lookalike {
  std::string_view character;
  std::string_view name;
};

constexpr auto odd_spaces = std::to_array<Lookalike>({
    {"\u00A0", "a no-break space (U+00A0)"},
    {"\u2000", "an en quad space (U+2000)"},
    {"\u2001", "an em quad space (U+2001)"},
    {"\u2002", "an en space (U+2002)"},
    {"\u2003", "an em space (U+2003)"},
    {"\u2004", "a three-per-em space (U+2004)"},
    {"\u2005", "a four-per-em space (U+2005)"},
    {"\u2006", "a six-per-em space (U+2006)"},
    {"\u2007", "a figure space (U+2007)"},
    {"\u2008", "a punctuation space (U+2008)"},
    {"\u2009", "a thin space (U+2009)"},
    {"\u200A", "a hair space (U+200A)"},
    {"\u200B", "a zero-width space (U+200B)"},
    {"\u202F", "a narrow no-break space (U+202F)"},
    {"\u205F", "a mathematical space (U+205F)"},
    {"\u2060", "an invisible word joiner (U+2060)"},
    {"\u3000", "an ideographic space (U+3000)"},
    {"\uFEFF", "a zero-width no-break space (U+FEFF)"},
});
constexpr auto curly_quotes = std::to_array<std::string_view>({"“", "”", "„", "‘", "’", "‚", "«"});
constexpr auto long_dashes = std::to_array<std::string_view>({"–", "—", "−", "‐", "‑", "•"});

bool starts_with_any(std::string_view text, std::span<const std::string_view> starts) {
  return std::ranges::any_of(starts, [&](std::string_view one) { return text.starts_with(one); });
}

/// A quote or a dash in the middle of a name, as in "Bob’s lamp", is meant as it stands.
bool is_where_a_value_starts(std::string_view before) {
  return trim(before).empty() ||
         std::string_view(":,[{-").find(trim(before).back()) != std::string_view::npos;
}

}  // namespace

bool starts_with_curly_quote(std::string_view value) {
  return starts_with_any(value, curly_quotes);
}

std::string describe_lookalike(std::string_view line) {
  constexpr std::size_t most_bytes = 2000;  // A file of one line must not be searched per error.
  line = line.substr(0, most_bytes);
  for (std::size_t at = 0; at < line.size(); ++at) {
    const std::string_view before = line.substr(0, at);
    const std::string_view rest = line.substr(at);
    if (rest.starts_with('#') && (before.empty() || before.ends_with(' '))) break;
    for (const auto& [character, name] : odd_spaces) {
      if (!rest.starts_with(character)) continue;
      return fmt::format("column {} holds {}; retype the line with plain spaces",
                         character_count(before) + 1, name);
    }
    if (rest.starts_with("：") || rest.starts_with("，")) {
      return "the line has a full-width colon or comma; YAML takes only the plain : and ,";
    }
    if (!is_where_a_value_starts(before)) continue;
    if (starts_with_curly_quote(rest)) {
      return R"(the line has curly quotes, which YAML reads as letters; retype them as " or ')";
    }
    if (starts_with_any(rest, long_dashes)) {
      return "the line has a typographic dash or bullet; retype it as a plain -";
    }
  }
  return {};
}

}  // namespace gltfaim
