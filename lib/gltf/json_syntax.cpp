#include "gltf/json_syntax.hpp"

#include <algorithm>
#include <cctype>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "core/text.hpp"

namespace gltfaim {
namespace {

/// Listens to nlohmann's parser, which locates a fault as simdjson cannot, and keeps no value.
struct FaultFinder : nlohmann::detail::json_sax_acceptor<nlohmann::json> {
  bool parse_error(std::size_t bytes_read, const std::string& /*token*/,
                   const nlohmann::json::exception& error) {
    offset = bytes_read - 1;
    const std::string_view text = error.what();
    const std::size_t cause = text.find(" - ");
    if (cause != std::string_view::npos) reason = text.substr(cause + 3);
    reason = reason.substr(0, reason.find("; last read"));
    return false;
  }

  std::size_t offset = 0;
  std::string reason = "a value is out of range";
};

}  // namespace

bool has_valid_escapes(std::string_view text) {
  const auto is_hex = [](unsigned char c) { return std::isxdigit(c) != 0; };
  for (std::size_t at = text.find('\\'); at != std::string_view::npos;
       at = text.find('\\', at + 2)) {
    const std::string_view escape = text.substr(at + 1, 5);
    const bool is_valid = escape.starts_with('u') ? std::ranges::count_if(escape, is_hex) == 4
                                                  : escape.find_first_of("\"\\/bfnrt") == 0;
    if (!is_valid) return false;
  }
  return true;
}

bool is_valid_literal(std::string_view token) {
  if (token == "true" || token == "false" || token == "null") return true;
  const auto take = [&](char one, char other) {
    const bool found = token.starts_with(one) || token.starts_with(other);
    if (found) token.remove_prefix(1);
    return found;
  };
  const auto take_digits = [&] {
    const std::size_t before = token.size();
    while (!token.empty() && token.front() >= '0' && token.front() <= '9') token.remove_prefix(1);
    return token.size() < before;
  };
  take('-', '-');
  if (!take('0', '0') && !take_digits()) return false;
  if (take('.', '.') && !take_digits()) return false;
  if (take('e', 'E')) {
    take('+', '-');
    if (!take_digits()) return false;
  }
  return token.empty();
}

Diagnostic describe_bad_json(const JsonText& source) {
  const std::string_view text = source.text;
  if (trim(text).empty()) return {.where = source.name, .message = "the file is empty"};
  if (text.starts_with("version https://git-lfs")) {
    return {.where = source.name,
            .message = "this is a Git LFS pointer, not the scene",
            .hint = "run 'git lfs pull'"};
  }
  if (!trim(text.substr(text.starts_with(utf8_bom) ? utf8_bom.size() : 0)).starts_with('{')) {
    return {.where = source.name,
            .message = "this is not glTF: it is neither a GLB nor a JSON object in UTF-8"};
  }
  FaultFinder finder;
  if (nlohmann::json::sax_parse(text, &finder)) {
    return {.where = source.name, .message = "the JSON is broken: it holds a null byte"};
  }
  const std::string_view before = text.substr(0, finder.offset);
  return {.where = fmt::format("{}:{}:{}", source.name, std::ranges::count(before, '\n') + 1,
                               character_count(before.substr(before.rfind('\n') + 1)) + 1),
          .message = "the JSON is broken: " + finder.reason};
}

}  // namespace gltfaim
