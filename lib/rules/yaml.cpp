#include "rules/yaml.hpp"

#include <algorithm>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include <fmt/format.h>
#include <yaml.h>

#include "core/error.hpp"
#include "core/limits.hpp"
#include "core/paths.hpp"
#include "core/text.hpp"
#include "rules/json_rules.hpp"
#include "rules/lookalikes.hpp"

namespace gltfaim {
namespace {

const char* as_text(const yaml_char_t* text) { return reinterpret_cast<const char*>(text); }

constexpr std::string_view quote_the_star =
    R"(a pattern that starts with * needs quotes: "*_Lamp")";

/// Guesses which usual slip was made, from the line on which the parser stopped.
std::string hint_for(std::string_view problem, std::string_view context, std::string_view line) {
  const auto has = [](std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
  };
  if (!describe_lookalike(line).empty()) return {};  // `Location` names it.
  if (has(context, "alias")) return std::string(quote_the_star);
  if (has(context, "quoted scalar")) {
    if (has(problem, "Unicode")) return R"(type the character itself, or escape it as \U0001F4A1)";
    return has(problem, "escape") ? "a backslash needs single quotes: '\\d+'"
                                  : "a quote is not closed";
  }
  if (has(line, "\t")) return "YAML takes only spaces for indenting, not tabs";
  if (has(problem, "unexpected ':'")) return "put a space after the colon";
  if (has(line, "${")) return R"(inside [ ] or { }, text with ${...} needs quotes: "Art_${1}")";
  if (has(problem, "mapping values") || has(context, "block")) {
    return "keys of one rule must line up, each followed by a colon and a space";
  }
  return {};
}

class Parser {
 public:
  Parser(const RuleText& source, std::pmr::memory_resource& arena)
      : source_(source), arena_(arena) {
    if (yaml_parser_initialize(&parser_) == 0) throw std::bad_alloc();
    yaml_parser_set_input_string(
        &parser_, reinterpret_cast<const unsigned char*>(source.text.data()), source.text.size());
  }
  Parser(const Parser&) = delete;
  Parser& operator=(const Parser&) = delete;
  ~Parser() {
    yaml_event_delete(&event_);
    yaml_parser_delete(&parser_);
  }

  Yaml parse() {
    std::optional<Yaml> root;
    while (next() != YAML_STREAM_END_EVENT) {
      if (event_.type != YAML_DOCUMENT_START_EVENT) continue;
      const Location start = here();
      next();
      const Yaml document = value(1).yaml;
      if (document.form() == Yaml::Form::nothing) continue;
      if (root) start.fail("a rule file holds one YAML document", "join the lists of rules");
      root = document;
    }
    return root.value_or(Yaml({&source_}, "", false));
  }

 private:
  struct Measured {
    Yaml yaml;
    std::uint64_t values = 1;  // Aliases count as expanded.
    int height = 1;
  };

  [[nodiscard]] Location locate(const yaml_mark_t& mark) const {
    return {&source_, static_cast<std::uint32_t>(mark.line + 1),
            static_cast<std::uint32_t>(mark.column + 1)};
  }
  [[nodiscard]] Location here() const { return locate(event_.start_mark); }

  yaml_event_type_t next() {
    yaml_event_delete(&event_);
    if (yaml_parser_parse(&parser_, &event_) == 0) fail_on_syntax();
    return event_.type;
  }

  [[noreturn]] void fail_on_syntax() const {
    if (parser_.error == YAML_MEMORY_ERROR) throw std::bad_alloc();
    if (parser_.error == YAML_READER_ERROR) {
      const std::string_view before =
          std::string_view(source_.text).substr(0, parser_.problem_offset);
      const Location at{&source_, static_cast<std::uint32_t>(std::ranges::count(before, '\n') + 1),
                        static_cast<std::uint32_t>(before.size() - before.rfind('\n'))};
      at.fail(fmt::format("the text cannot be read: {}", parser_.problem),
              "save the file in the UTF-8 encoding");
    }
    const std::string_view context = parser_.context == nullptr ? "" : parser_.context;
    const bool starts_at_context = context.ends_with("alias") ||
                                   context.ends_with("quoted scalar") || context.ends_with("key");
    const Location at =
        blame(locate(starts_at_context ? parser_.context_mark : parser_.problem_mark));
    at.fail(
        std::string(trim(fmt::format("this is not valid YAML: {} {}", parser_.problem, context))),
        hint_for(parser_.problem, context, at.line_text()));
  }

  /// A false space or dash turns its line into plain text, so the parser stops only on the next.
  [[nodiscard]] static Location blame(const Location& stop) {
    if (!describe_lookalike(stop.line_text()).empty()) return stop;
    const Location previous{stop.source, stop.line - 1, 1};
    return describe_lookalike(previous.line_text()).empty() ? stop : previous;
  }

  /// Such a pattern would match nothing, which `not` and `files` would let pass in silence.
  void refuse_curly_pattern(std::string_view text) const {
    if (!starts_with_curly_quote(text) || text.find('*') == std::string_view::npos) return;
    here().fail(fmt::format("the pattern {} is in curly quotes", text));
  }

  Measured value(int depth) {
    if (event_.type == YAML_ALIAS_EVENT) return alias(depth);
    check_depth(depth);
    ++written_;
    ++expanded_;
    const bool is_scalar = event_.type == YAML_SCALAR_EVENT;
    // Every kind of event starts with these two.
    const yaml_char_t* anchor = event_.data.scalar.anchor;
    const yaml_char_t* tag = event_.data.scalar.tag;
    if (tag != nullptr && !std::string_view(as_text(tag)).starts_with("tag:yaml.org")) {
      here().fail("a value that starts with ! is a YAML tag, and rules use none",
                  "put a name in quotes; to leave nodes out, write {not: ...}");
    }
    if (anchor == nullptr) return is_scalar ? scalar() : collection(depth);
    const std::string name = as_text(anchor);
    return anchors_.insert_or_assign(name, is_scalar ? scalar() : collection(depth)).first->second;
  }

  void check_depth(int depth) const {
    if (depth <= limits::yaml_depth) return;
    here().fail(fmt::format("the YAML is nested more than {} deep", limits::yaml_depth));
  }

  Measured scalar() {
    const auto& scalar = event_.data.scalar;
    const std::span<const char> text =
        copy_into<char>(arena_, {as_text(scalar.value), scalar.length});
    if (scalar.style == YAML_PLAIN_SCALAR_STYLE) refuse_curly_pattern({text.data(), text.size()});
    return {{here(), {text.data(), text.size()}, scalar.style != YAML_PLAIN_SCALAR_STYLE},
            1 + text.size() / 64};
  }

  Measured collection(int depth) {
    const Location at = here();
    const Yaml::Form form =
        event_.type == YAML_SEQUENCE_START_EVENT ? Yaml::Form::list : Yaml::Form::mapping;
    const auto first = std::ssize(pending_);
    std::uint64_t values = 1;
    int height = 0;
    while (next() != YAML_SEQUENCE_END_EVENT && event_.type != YAML_MAPPING_END_EVENT) {
      const Measured item = value(depth + 1);
      pending_.push_back(item.yaml);
      values += item.values;
      height = std::max(height, item.height);
    }
    const std::span<const Yaml> items =
        copy_into<Yaml>(arena_, {pending_.begin() + first, pending_.end()});
    pending_.erase(pending_.begin() + first, pending_.end());
    return {{at, form, items}, values, height + 1};
  }

  Measured alias(int depth) {
    const std::string_view name = as_text(event_.data.alias.anchor);
    const auto found = anchors_.find(name);
    if (found == anchors_.end()) {
      here().fail(fmt::format("YAML reads *{} as an alias, and no anchor has that name", name),
                  std::string(quote_the_star));
    }
    check_depth(depth + found->second.height - 1);
    ++written_;
    expanded_ += found->second.values;
    if (expanded_ > limits::yaml_values + written_ * limits::yaml_values_per_written) {
      here().fail("the aliases of this file expand to far more than it holds");
    }
    return found->second;
  }

  const RuleText& source_;
  std::pmr::memory_resource& arena_;
  yaml_parser_t parser_{};
  yaml_event_t event_{};
  std::vector<Yaml> pending_;
  std::map<std::string, Measured, std::less<>> anchors_;
  std::uint64_t written_ = 0;
  std::uint64_t expanded_ = 0;
};

}  // namespace

Yaml::Yaml(const Location& at, std::string_view text, bool is_quoted)
    : at_(at),
      data_(text.data()),
      size_(static_cast<std::uint32_t>(text.size())),
      form_(text.empty() && !is_quoted ? Form::nothing : Form::scalar) {}

Yaml::Yaml(const Location& at, Form form, std::span<const Yaml> items)
    : at_(at), data_(items.data()), size_(static_cast<std::uint32_t>(items.size())), form_(form) {}

std::string_view Yaml::text() const {
  return is_scalar() ? std::string_view(static_cast<const char*>(data_), size_) : "";
}

std::span<const Yaml> Yaml::items() const {
  if (!is_list() && !is_mapping()) return {};
  return {static_cast<const Yaml*>(data_), size_};
}

Yaml parse_yaml(const RuleText& source, std::pmr::memory_resource& arena) {
  if (const std::optional<Yaml> json = parse_json_rules(source, arena)) return *json;
  try {
    return Parser(source, arena).parse();
  } catch (const Error&) {
    // In a broken JSON file, YAML may stumble over something valid before it meets the real fault.
    if (extension_of(source.name) == ".json") refuse_bad_json(source);
    throw;
  }
}

}  // namespace gltfaim
