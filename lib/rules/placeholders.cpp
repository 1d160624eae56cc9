#include "rules/placeholders.hpp"

#include <charconv>

#include <fmt/format.h>
#include <re2/re2.h>

#include "rules/glob.hpp"

namespace gltfaim {
namespace {

using ValueOf = FunctionRef<std::string(const Placeholder&)>;

Placeholder read_placeholder(std::string_view inside, const Location& at) {
  constexpr std::string_view extras = "extras.";
  if (inside == "name") return {};
  if (inside.starts_with(extras)) {
    return {.kind = Placeholder::Kind::extra, .key = inside.substr(extras.size())};
  }
  std::size_t group = 0;
  const char* const end = inside.data() + inside.size();
  if (std::from_chars(inside.data(), end, group).ptr != end || group == 0) {
    at.fail(fmt::format("unknown placeholder '${{{}}}'", inside),
            "there are ${1}, ${2}, ..., ${name} and ${extras.key}");
  }
  return {.kind = Placeholder::Kind::group, .group = group};
}

std::string filled(std::string_view text, const Location& at, ValueOf value_of,
                   bool is_regex = false) {
  std::string result;
  for (std::size_t open = text.find("${"); open != std::string::npos; open = text.find("${")) {
    const std::size_t close = text.find('}', open);
    if (close == std::string::npos) at.fail("a '${' is not closed");
    const std::string value =
        value_of(read_placeholder(text.substr(open + 2, close - open - 2), at));
    result.append(text.substr(0, open)).append(is_regex ? RE2::QuoteMeta(value) : escaped(value));
    text.remove_prefix(close + 1);
  }
  return result.append(text);
}

}  // namespace

Selector fill_in(const Selector& selector, ValueOf value_of) {
  const Location& at = selector.at;
  if (!selector.query) return {at, filled(selector.text, at, value_of)};

  Query query = *selector.query;
  for (Selector& one : query.any_of) one = fill_in(one, value_of);
  for (std::optional<std::string>* text : {&query.name, &query.path, &query.scene}) {
    if (*text) *text = filled(**text, at, value_of);
  }
  if (query.regex) query.regex = filled(*query.regex, at, value_of, true);
  for (std::string& key : query.extras_keys) key = filled(key, at, value_of);
  for (auto& [key, value] : query.extras) value = filled(value, at, value_of);
  for (std::optional<Selector>* inner : {&query.under, &query.excluded}) {
    if (*inner) *inner = fill_in(**inner, value_of);
  }
  return {at, {}, std::make_shared<Query>(std::move(query))};
}

std::string read_vector_placeholder(const Yaml& value) {
  const std::string_view text = value.text();
  if (text.starts_with("${") && text.find('}') == text.size() - 1) {
    const Placeholder placeholder = read_placeholder(text.substr(2, text.size() - 3), value.at());
    if (placeholder.kind == Placeholder::Kind::extra) return std::string(placeholder.key);
  }
  value.at().fail("only a whole ${extras.key} can stand for a vector");
}

bool has_placeholders(const Selector& selector) {
  if (!selector.query && selector.text.find('$') == std::string::npos) return false;
  bool found = false;
  std::ignore = fill_in(selector, [&](const Placeholder&) {
    found = true;
    return std::string();
  });
  return found;
}

}  // namespace gltfaim
