#include "rules/location.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/error.hpp"
#include "core/text.hpp"
#include "rules/lookalikes.hpp"

namespace gltfaim {
namespace {

/// Takes up to `count` characters off the front.
std::string_view take(std::string_view& text, std::size_t count) {
  std::size_t bytes = 0;
  for (; count > 0 && bytes < text.size(); --count) {
    ++bytes;
    while (bytes < text.size() && continues_character(text[bytes])) ++bytes;
  }
  return std::exchange(text, text.substr(bytes)).substr(0, bytes);
}

std::string excerpt(std::string_view line, std::size_t column) {
  constexpr std::size_t most_on_either_side = 70;
  const std::size_t skipped = column - 1 - std::min(column - 1, most_on_either_side);
  take(line, skipped);
  std::string before(take(line, column - 1 - skipped));
  std::string after(take(line, most_on_either_side));
  std::ranges::replace(before, '\t', ' ');
  std::ranges::replace(after, '\t', ' ');
  before = printable(before);
  return fmt::format("{}{}\n{:{}}^", before, printable(after), "", character_count(before));
}

}  // namespace

std::string Location::where() const {
  if (source->is_flag || line == 0) return source->name;
  return fmt::format("{}:{}:{}", source->name, line, column);
}

std::string_view Location::line_text() const {
  std::string_view text = source->text;
  if (line == 0 || text.substr(0, 4).find('\0') != std::string_view::npos) return {};
  if (text.starts_with(utf8_bom)) text.remove_prefix(utf8_bom.size());
  for (std::uint32_t skipped = 1; skipped < line; ++skipped) {
    const std::size_t end = text.find_first_of("\r\n");
    if (end == std::string_view::npos) return {};
    text.remove_prefix(end + (text.substr(end).starts_with("\r\n") ? 2 : 1));
  }
  return text.substr(0, text.find_first_of("\r\n"));
}

Diagnostic Location::describe(std::string message, std::string hint) const {
  const std::string_view text = line_text();
  if (const std::string cause = describe_lookalike(source->is_flag ? source->text : text);
      !cause.empty()) {
    hint = hint.empty() ? cause : fmt::format("{}. Otherwise, {}", cause, hint);
  }
  return {.where = where(),
          .message = std::move(message),
          .hint = std::move(hint),
          .excerpt = text.empty() ? "" : excerpt(text, column)};
}

void Location::fail(std::string message, std::string hint) const {
  throw Error(describe(std::move(message), std::move(hint)));
}

}  // namespace gltfaim
