#include "gltf/scan.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <simdjson.h>

#include "core/error.hpp"
#include "core/limits.hpp"
#include "core/text.hpp"
#include "gltf/json_syntax.hpp"

namespace gltfaim {
namespace {

namespace ondemand = simdjson::ondemand;
using ondemand::json_type;

static_assert(index_padding >= simdjson::SIMDJSON_PADDING);

/// simdjson 3.0 misreads "0." with 20 or more digits, so it gets no number that could hold them.
constexpr std::size_t longest_quick_number = 21;

/// A copy of the text leaves out so many bytes at this offset.
struct Gap {
  std::size_t at = 0;
  std::size_t size = 0;
};

/// This makes one pass. simdjson checks only what is visited, so every value is.
class Scanner {
 public:
  /// `scanned` is the source's text, or a copy that has a gap or other bytes inside its strings.
  Scanner(const JsonText& source, std::string_view scanned, const Gap& gap = {})
      : source_(source), scanned_(scanned), gap_(gap) {}

  /// `first_nodes` are those in the gap.
  Scan scan_document(std::optional<Scan> first_nodes = {}) {
    start(scanned_.substr(scanned_.starts_with(utf8_bom) ? utf8_bom.size() : 0));
    std::map<std::string, Json, std::less<>> members;
    for (auto entry : document_.get_object()) {
      ondemand::field field = std::move(entry);
      const std::string key(key_of(field));
      ondemand::value& value = field.value();
      const std::string_view first_token = value.raw_json_token();
      if (key == "nodes") scan_ = {};  // The last of a repeated key counts.
      if (key != "nodes" || value.type() != json_type::array) {
        visit(value, 1);
      } else if (first_nodes && std::to_address(first_token.end()) == scanned_.data() + gap_.at) {
        scan_ = *std::exchange(first_nodes, std::nullopt);
        add_nodes(value.get_array());
      } else {
        ondemand::array array = value.get_array();
        scan_.index.nodes.reserve(array.count_elements());
        add_nodes(array);
      }
      members[key] = {source_, span_from(first_token)};
    }
    if (first_nodes) reject();
    scan_.index.root_members = std::move(members);
    return finish();
  }

  Scan scan_list() {
    start(scanned_);
    add_nodes(document_.get_array());
    return finish();
  }

 private:
  void start(std::string_view text) {
    document_ = parser_.iterate(text, text.size() + index_padding);
  }

  Scan finish() {
    if (document_.current_location().error() != simdjson::OUT_OF_BOUNDS) reject();
    return std::move(scan_);
  }

  [[noreturn]] static void reject() { throw simdjson::simdjson_error(simdjson::TAPE_ERROR); }

  [[nodiscard]] std::uint32_t offset(const char* scanned) const {
    const auto at = static_cast<std::size_t>(scanned - scanned_.data());
    return static_cast<std::uint32_t>(at < gap_.at ? at : at + gap_.size);
  }
  [[nodiscard]] const char* in_source(const char* scanned) const {
    return source_.text.data() + offset(scanned);
  }

  /// Returns the source's text of the value that has just been visited.
  [[nodiscard]] std::string_view span_from(std::string_view first_token) {
    const char* next_token = document_.current_location();
    const char* end = std::max(first_token.data() + first_token.size(), next_token);
    return trim({in_source(first_token.data()), in_source(end)});
  }

  /// Returns the text of the string whose contents start at `scanned`. Most have no escapes.
  std::string_view contents(const char* scanned) {
    const char* begin = in_source(scanned);
    const char* end = begin;
    while (*end != '"' && *end != '\\') ++end;
    if (*end == '"') return {begin, end};
    for (; *end != '"'; ++end) end += *end == '\\' ? 1 : 0;
    if (!has_valid_escapes({begin, end})) reject();
    return scan_.index.unescaped_names.emplace_back(Json(source_, {begin - 1, end + 1}).string());
  }
  std::string_view key_of(ondemand::field& field) { return contents(field.key().raw()); }

  void visit(ondemand::value& value, int depth) {
    if (depth > limits::json_depth) {
      throw Error(source_.name,
                  fmt::format("the JSON is nested more than {} deep", limits::json_depth));
    }
    switch (value.type()) {
      case json_type::object:
        for (auto entry : value.get_object()) {
          ondemand::field field = std::move(entry);
          key_of(field);
          visit(field.value(), depth + 1);
        }
        break;
      case json_type::array:
        for (ondemand::value element : value.get_array()) visit(element, depth + 1);
        break;
      case json_type::string:
        if (!has_valid_escapes(value.raw_json_token())) reject();
        value.get_raw_json_string().value();
        break;
      default:
        if (!is_valid_literal(trim(value.raw_json_token()))) reject();
    }
  }

  void visit_irregular(ondemand::value& value) {
    is_regular_ = false;
    visit(value, 4);
  }

  double number(ondemand::value& value) {
    std::string_view token = value.raw_json_token();
    if (token.size() > longest_quick_number) token = trim(token);
    if (token.size() > longest_quick_number) {
      const std::optional<double> exact =
          is_valid_literal(token) ? parse_number(token) : std::nullopt;
      if (exact) return *exact;
    } else if (double quick = 0; value.get_double().get(quick) == simdjson::SUCCESS) {
      return quick;
    }
    visit_irregular(value);
    return 0;
  }

  std::uint32_t reference(ondemand::value& value) {
    const double result = number(value);
    const bool is_index = result >= 0 && result < none && result == std::floor(result);
    is_regular_ = is_regular_ && is_index;
    return is_index ? static_cast<std::uint32_t>(result) : none;
  }

  template <class Visit>
  void each_element(ondemand::value& value, const Visit& visit_element) {
    if (value.type() != json_type::array) return visit_irregular(value);
    for (ondemand::value element : value.get_array()) visit_element(element);
  }

  template <int Count>
  glm::vec<Count, double> numbers(ondemand::value& value) {
    glm::vec<Count, double> result{};
    int count = 0;
    each_element(value, [&](ondemand::value& element) {
      result[std::min(count++, Count - 1)] = number(element);
    });
    is_regular_ = is_regular_ && count == Count;
    return result;
  }

  void add_nodes(ondemand::array array) {
    auto& [index, irregular, parents_and_children] = scan_;
    for (ondemand::value element : array) {
      const auto id = static_cast<NodeId>(index.nodes.size());
      const std::size_t earlier_links = parents_and_children.size();
      const std::string_view first_token = element.raw_json_token();
      Node& node = index.nodes.emplace_back();
      is_regular_ = true;
      if (element.type() == json_type::object) {
        for (auto entry : element.get_object()) {
          ondemand::field field = std::move(entry);
          scan_member(id, key_of(field), field.value());
        }
      } else {
        visit_irregular(element);
      }
      node.begin = offset(first_token.data());
      node.end = node.begin + static_cast<std::uint32_t>(span_from(first_token).size());
      if (is_regular_) continue;
      parents_and_children.resize(earlier_links);
      irregular.push_back(id);
    }
  }

  void scan_member(NodeId id, std::string_view key, ondemand::value& value) {
    Node& node = scan_.index.nodes[id];
    const std::uint32_t at = offset(value.raw_json_token().data());
    if (key == "name") {
      node.name = {};  // Of a repeated key the last counts, even if it is no string.
      if (value.type() != json_type::string) return visit(value, 3);
      node.name = contents(value.get_raw_json_string().value().raw());
    } else if (key == "translation") {
      node.translation_at = at;
      node.local.placement.translation = numbers<3>(value);
    } else if (key == "rotation") {
      node.rotation_at = at;
      const Vec4 stored = numbers<4>(value);
      node.local.placement.rotation = quat_from_xyzw(stored / length(stored));
      is_regular_ = is_regular_ && std::abs(length(stored) - 1) <= unit_length_slack;
    } else if (key == "scale") {
      node.local.scale = numbers<3>(value);
    } else if (key == "mesh") {
      node.mesh = reference(value);
    } else if (key == "children") {
      auto& links = scan_.parents_and_children;
      if (!links.empty() && links.back().first == id) is_regular_ = false;
      each_element(value,
                   [&](ondemand::value& child) { links.emplace_back(id, reference(child)); });
    } else if (key == "extras") {
      node.has_extras = true;
      visit(value, 3);
    } else {
      visit_irregular(value);
    }
  }

  const JsonText& source_;
  std::string_view scanned_;
  Gap gap_;
  ondemand::parser parser_;
  ondemand::document document_;
  Scan scan_;
  bool is_regular_ = true;
};

/// Returns the parts as one text, with the padding that simdjson needs after its end.
std::string joined(std::initializer_list<std::string_view> parts) {
  std::size_t size = index_padding;
  for (const std::string_view part : parts) size += part.size();
  std::string text;
  text.reserve(size);
  for (const std::string_view part : parts) text += part;
  return text.append(index_padding, ' ');
}

std::string_view unpadded(const std::string& text) {
  return {text.data(), text.size() - index_padding};
}

std::optional<Scan> unless_faulty(FunctionRef<Scan()> scan) {
  try {
    return scan();
  } catch (const simdjson::simdjson_error&) {
    return std::nullopt;
  } catch (const Error&) {
    return std::nullopt;
  }
}

Scan scan_whole(const JsonText& source, std::string_view scanned) {
  try {
    return Scanner(source, scanned).scan_document();
  } catch (const simdjson::simdjson_error& error) {
    if (error.error() == simdjson::MEMALLOC) throw std::bad_alloc();
    if (error.error() != simdjson::UTF8_ERROR) throw Error(describe_bad_json(source, scanned));
  }
  // Old exporters write names in Latin-1. simdjson refuses those, so it scans an ASCII copy.
  std::string ascii = joined({source.text});
  const auto start = static_cast<std::ptrdiff_t>(ascii.starts_with(utf8_bom) ? utf8_bom.size() : 0);
  std::replace_if(
      ascii.begin() + start, ascii.end(), [](char c) { return (c & 0x80) != 0; }, '?');
  return scan_whole(source, unpadded(ascii));
}

}  // namespace

Scan scan_text(const JsonText& source) { return scan_whole(source, source.text); }

std::optional<Scan> scan_nodes(const JsonText& source, std::string_view part) {
  const std::string list = joined({"[", part, "]"});
  const Gap before{0, static_cast<std::size_t>(part.data() - source.text.data()) - 1};
  return unless_faulty([&] { return Scanner(source, unpadded(list), before).scan_list(); });
}

std::optional<Scan> scan_around(const JsonText& source, std::string_view part, Scan nodes) {
  const Gap gap{static_cast<std::size_t>(part.data() - source.text.data()), part.size()};
  const std::string rest =
      joined({source.text.substr(0, gap.at), source.text.substr(gap.at + gap.size)});
  return unless_faulty(
      [&] { return Scanner(source, unpadded(rest), gap).scan_document(std::move(nodes)); });
}

}  // namespace gltfaim
