#include "gltf/json_syntax.hpp"

#include <algorithm>
#include <cctype>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "core/text.hpp"
#include "gltf/foreign_file.hpp"

namespace gltfaim {
namespace {

/// This listens to nlohmann's parser, which locates a fault as simdjson cannot, and keeps no value.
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

/// Returns the word at a fault, if it is how some language prints a number that JSON cannot hold.
std::string_view non_finite_word(std::string_view text, std::size_t fault) {
  constexpr std::string_view separators = " \t\r\n,:[]{}";
  // The parser stops within the word, or just after it.
  const std::size_t last = text.find_last_not_of(separators, fault);
  const std::string_view rest = text.substr(text.find_last_of(separators, last) + 1);
  const std::string_view word = rest.substr(0, rest.find_first_of(separators));
  const std::string bare = lower_case(word.substr(word.find_first_of("+-") == 0 ? 1 : 0));
  const bool is_one = bare == "nan" || bare == "inf" || bare == "infinity" ||
                      bare.starts_with("nan(") || bare.starts_with("1.#");
  return is_one ? word : std::string_view();
}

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

Diagnostic describe_bad_json(const JsonText& source, std::string_view scanned) {
  const std::string_view text = scanned;
  if (trim(text).empty()) return {.where = source.name, .message = "the file is empty"};
  if (const std::optional<ForeignFile> foreign = identify_foreign_file(source.text)) {
    return {.where = source.name,
            .message = fmt::format("this is {}, not a glTF scene", foreign->name),
            .hint = std::string(foreign->hint)};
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
  Diagnostic fault{
      .where = fmt::format("{}:{}:{}", source.name, std::ranges::count(before, '\n') + 1,
                           character_count(before.substr(before.rfind('\n') + 1)) + 1),
      .message = "the JSON is broken: " + finder.reason};
  if (const std::string_view word = non_finite_word(text, finder.offset); !word.empty()) {
    fault.message =
        fmt::format("the JSON is broken: it holds {}, and JSON has no NaN or infinity", word);
    fault.hint = "mend that number where the scene was made, and export it again";
  }
  return fault;
}

}  // namespace gltfaim
