#include "rules/json_rules.hpp"

#include <memory>
#include <vector>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "core/limits.hpp"
#include "core/text.hpp"

namespace gltfaim {
namespace {

/// Walks a text that nlohmann-json has found valid. That library does not say where values are.
class JsonWalker {
 public:
  JsonWalker(const RuleText& source, std::pmr::memory_resource& arena)
      : rest_(source.text), at_{&source, 1, 1}, arena_(arena) {
    if (rest_.starts_with(utf8_bom)) rest_.remove_prefix(utf8_bom.size());
  }

  Yaml value(int depth) {
    const char first = skip_separators();
    const Location start = at_;
    if (depth > limits::yaml_depth) {
      start.fail(fmt::format("the YAML is nested more than {} deep", limits::yaml_depth));
    }
    if (first == '"') return {start, string(), true};
    if (first != '[' && first != '{')
      return {start, take(rest_.find_first_of(",]} \t\r\n")), false};

    take(1);
    std::vector<Yaml> items;
    for (char next = 0; (next = skip_separators()) != ']' && next != '}';) {
      items.push_back(value(depth + 1));
    }
    take(1);
    return {start, first == '[' ? Yaml::Form::list : Yaml::Form::mapping,
            copy_into<Yaml>(arena_, items)};
  }

  /// Moves on to an offset in the source, and returns its place.
  Location seek(std::size_t offset) {
    const std::size_t done = at_.source->text.size() - rest_.size();
    take(offset - std::min(done, offset));
    return at_;
  }

 private:
  std::string_view take(std::size_t count) {
    const std::string_view taken = rest_.substr(0, count);
    for (std::size_t i = 0; i < taken.size(); ++i) {
      if (taken[i] == '\n' || (taken[i] == '\r' && !rest_.substr(i).starts_with("\r\n"))) {
        at_ = {at_.source, at_.line + 1, 1};
      } else if (!continues_character(taken[i])) {
        ++at_.column;
      }
    }
    rest_.remove_prefix(taken.size());
    return taken;
  }

  char skip_separators() {
    take(rest_.find_first_not_of(",: \t\r\n"));
    return rest_.front();
  }

  std::string_view string() {
    std::size_t end = 1;
    while (rest_[end] != '"') end += rest_[end] == '\\' ? 2U : 1U;
    const std::string_view token = take(end + 1);
    if (token.find('\\') == std::string_view::npos) return token.substr(1, end - 1);
    const auto text = copy_into<char>(arena_, nlohmann::json::parse(token).get<std::string>());
    return {text.data(), text.size()};
  }

  std::string_view rest_;
  Location at_;
  std::pmr::memory_resource& arena_;
};

bool opens_a_collection(std::string_view text) {
  if (text.starts_with(utf8_bom)) text.remove_prefix(utf8_bom.size());
  return trim(text).starts_with('[') || trim(text).starts_with('{');
}

}  // namespace

std::optional<Yaml> parse_json_rules(const RuleText& source, std::pmr::memory_resource& arena) {
  // nlohmann-json takes a zero byte for the end of the text.
  const bool is_json = opens_a_collection(source.text) &&
                       source.text.find('\0') == std::string::npos &&
                       nlohmann::json::accept(source.text);
  return is_json ? std::optional(JsonWalker(source, arena).value(1)) : std::nullopt;
}

void refuse_bad_json(const RuleText& source) {
  if (!opens_a_collection(source.text)) return;
  try {
    const auto discard = [](int, nlohmann::json::parse_event_t, nlohmann::json&) { return false; };
    std::ignore = nlohmann::json::parse(source.text, discard);
  } catch (const nlohmann::json::parse_error& error) {
    // The library's message starts with its own idea of the place, and may quote a long token.
    std::string_view reason = error.what();
    if (const std::size_t dash = reason.find(" - "); dash != std::string_view::npos) {
      reason.remove_prefix(dash + 3);
    }
    JsonWalker(source, *std::pmr::null_memory_resource())
        .seek(error.byte - 1)
        .fail(fmt::format("this is not valid JSON: {}",
                          reason.substr(0, reason.find("; last read"))));
  } catch (const nlohmann::json::out_of_range&) {
    Location{&source}.fail("a number is too large to be read");
  }
}

}  // namespace gltfaim
