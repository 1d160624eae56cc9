#include "core/text.hpp"

#include <algorithm>
#include <cmath>

#include <fast_float/fast_float.h>
#include <fmt/format.h>
#include <simdjson.h>

namespace gltfaim {
namespace {

char lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

/// Counts the edits from `a` to `b`, where a swap of neighbours is one. It gives up above `most`.
std::size_t edit_distance(std::string_view a, std::string_view b, std::size_t most) {
  while (!a.empty() && !b.empty() && lower(a.front()) == lower(b.front())) {
    a.remove_prefix(1);
    b.remove_prefix(1);
  }
  if (a.empty() || b.empty()) return a.size() + b.size();
  if (most == 0 || a.size() > b.size() + most || b.size() > a.size() + most) return most + 1;
  std::size_t rest = edit_distance(a.substr(1), b.substr(1), most - 1);
  rest = std::min(rest, edit_distance(a.substr(1), b, most - 1));
  rest = std::min(rest, edit_distance(a, b.substr(1), most - 1));
  if (a.size() > 1 && b.size() > 1 && lower(a[0]) == lower(b[1]) && lower(a[1]) == lower(b[0])) {
    rest = std::min(rest, edit_distance(a.substr(2), b.substr(2), most - 1));
  }
  return rest + 1;
}

bool is_control(std::string_view character) {
  const auto first = static_cast<unsigned char>(character.front());
  return first < 0x20 || first == 0x7F ||
         (first == 0xC2 && static_cast<unsigned char>(character.back()) < 0xA0);
}

}  // namespace

std::size_t character_count(std::string_view utf8) {
  return utf8.size() - static_cast<std::size_t>(std::ranges::count_if(utf8, continues_character));
}

std::string lower_case(std::string_view text) {
  std::string lowered(text);
  std::ranges::transform(lowered, lowered.begin(), lower);
  return lowered;
}

std::string_view trim(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(whitespace), text.size()));
  return text.substr(0, text.find_last_not_of(whitespace) + 1);
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (std::size_t end = 0; end != std::string_view::npos; text.remove_prefix(end + 1)) {
    end = text.find(separator);
    parts.push_back(text.substr(0, end));
  }
  return parts;
}

std::optional<double> parse_number(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  double value = 0;
  const char* const last = text.data() + text.size();
  const auto [end, error] = fast_float::from_chars(text.data(), last, value);
  // A number that is too small for a double is out of range too, but becomes zero.
  if (error == std::errc::invalid_argument || end != last || !std::isfinite(value))
    return std::nullopt;
  return value;
}

std::string printable(std::string_view text) {
  std::string shown;
  while (!text.empty()) {
    std::size_t length = 1;
    while ((text.front() & 0x80) != 0 && length < text.size() && continues_character(text[length]))
      ++length;
    const std::string_view character = text.substr(0, length);
    if (is_control(character) || !simdjson::validate_utf8(character)) {
      for (const char byte : character) {
        shown += fmt::format("\\x{:02x}", static_cast<unsigned char>(byte));
      }
    } else {
      shown += character;
    }
    text.remove_prefix(length);
  }
  return shown;
}

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string listed(std::size_t count, FunctionRef<std::string(std::size_t)> item,
                   std::string_view conjunction) {
  const std::size_t shown = count > 12 ? 10 : count;
  std::string text;
  for (std::size_t i = 0; i < shown; ++i) {
    if (i > 0) text += i + 1 == count ? fmt::format(" {} ", conjunction) : ", ";
    text += item(i);
  }
  if (shown < count) text += fmt::format(" {} {} more", conjunction, count - shown);
  return text;
}

std::string did_you_mean(std::string_view typed, std::span<const std::string_view> candidates) {
  std::size_t most = std::clamp<std::size_t>((typed.size() + 1) / 3, 1, 3);
  std::string_view closest;
  for (const std::string_view candidate : candidates) {
    const std::size_t distance = edit_distance(typed, candidate, most);
    if (candidate.empty() || distance > most) continue;
    closest = candidate;
    if (distance == 0) break;
    most = distance - 1;
  }
  return closest.empty() ? "" : fmt::format("did you mean '{}'?", closest);
}

}  // namespace gltfaim
