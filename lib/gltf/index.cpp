#include "gltf/index.hpp"

#include <algorithm>
#include <span>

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

/// This makes the one pass. simdjson checks only what is visited, so every value is.
/// It takes the common spelling of a node itself and notes any other node as irregular; `read_node`
/// reads those again once the text is known to be valid, and can say exactly what is wrong.
class Scanner {
 public:
  /// `scanned` is the source's text, or a copy of it with other bytes inside its strings.
  Scanner(const JsonText& source, std::string_view scanned) : source_(source), scanned_(scanned) {}

  void scan() {
    const std::string_view text =
        scanned_.substr(source_.text.starts_with(utf8_bom) ? utf8_bom.size() : 0);
    ondemand::parser parser;
    ondemand::document document = parser.iterate(text, text.size() + index_padding);
    document_ = &document;
    for (auto entry : document.get_object()) {
      ondemand::field field = std::move(entry);
      const std::string_view key = key_of(field);
      ondemand::value& value = field.value();
      const std::string_view first_token = value.raw_json_token();
      if (key == "nodes") forget_nodes();  // The last of a repeated key counts.
      if (key == "nodes" && value.type() == json_type::array) {
        scan_nodes(value);
      } else {
        visit(value, 1);
      }
      index.root_members[std::string(key)] = {source_, span_from(first_token)};
    }
    document_ = nullptr;
    if (document.current_location().error() != simdjson::OUT_OF_BOUNDS) reject();
  }

  Index index;
  std::vector<NodeId> irregular;
  std::vector<std::pair<NodeId, NodeId>> parents_and_children;

 private:
  [[noreturn]] static void reject() { throw simdjson::simdjson_error(simdjson::TAPE_ERROR); }

  [[nodiscard]] std::uint32_t offset(const char* scanned) const {
    return static_cast<std::uint32_t>(scanned - scanned_.data());
  }
  [[nodiscard]] const char* in_source(const char* scanned) const {
    return source_.text.data() + offset(scanned);
  }

  /// Returns the source's text of the value that has just been visited.
  [[nodiscard]] std::string_view span_from(std::string_view first_token) const {
    const char* next_token = document_->current_location();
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
    return index.unescaped_names.emplace_back(Json(source_, {begin - 1, end + 1}).string());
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

  void forget_nodes() {
    index.nodes.clear();
    irregular.clear();
    parents_and_children.clear();
  }

  void scan_nodes(ondemand::value& value) {
    ondemand::array array = value.get_array();
    index.nodes.reserve(array.count_elements());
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
    Node& node = index.nodes[id];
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
      if (!parents_and_children.empty() && parents_and_children.back().first == id) {
        is_regular_ = false;
      }
      each_element(value, [&](ondemand::value& child) {
        parents_and_children.emplace_back(id, reference(child));
      });
    } else if (key == "extras") {
      node.has_extras = true;
      visit(value, 3);
    } else {
      visit_irregular(value);
    }
  }

  const JsonText& source_;
  std::string_view scanned_;
  ondemand::document* document_ = nullptr;
  bool is_regular_ = true;
};

Json json_of_node(const JsonText& source, const Node& node) {
  return {source, source.text.substr(node.begin, node.end - node.begin)};
}

Scanner scan_text(const JsonText& source, std::string_view scanned) {
  try {
    Scanner scanner(source, scanned);
    scanner.scan();
    return scanner;
  } catch (const simdjson::simdjson_error& error) {
    if (error.error() == simdjson::MEMALLOC) throw std::bad_alloc();
    if (error.error() != simdjson::UTF8_ERROR) throw Error(describe_bad_json(source, scanned));
  }
  // Old exporters write names in Latin-1. simdjson refuses those, so it scans an ASCII copy.
  std::string ascii(source.text.data(), source.text.size() + index_padding);
  const auto start = static_cast<std::ptrdiff_t>(ascii.starts_with(utf8_bom) ? utf8_bom.size() : 0);
  std::replace_if(
      ascii.begin() + start, ascii.end(), [](char c) { return (c & 0x80) != 0; }, '?');
  return scan_text(source, {ascii.data(), source.text.size()});
}

void read_irregular_node(NodeId id, const JsonText& source, Scanner& scanner, Log& log) {
  Index& index = scanner.index;
  const Json json = json_of_node(source, index.nodes[id]);
  const auto note = [&](std::optional<Damage> damage) {
    if (damage) index.mark_damaged(id, *damage);
  };
  note(read_node(json, source, index.nodes[id], log));
  const Json children = json.find("children");
  if (!children || children.is_null()) return;
  if (!children.is_array()) return note(Damage{children, "expected an array"});
  for (const Json& element : children.elements()) {
    note(element.try_read([&](const Json& child) {
      scanner.parents_and_children.emplace_back(id, child.index(index.nodes.size(), "node"));
    }));
  }
}

/// A node with several parents stays with the first of them.
void link_parents(std::span<const std::pair<NodeId, NodeId>> links, const JsonText& source,
                  Index& index) {
  std::vector<Node>& nodes = index.nodes;
  std::map<NodeId, Json> lists;  // A long list of faulty children is searched for only once.
  for (const auto& [parent, child] : links) {
    if (child < nodes.size() && (nodes[child].parent == none || nodes[child].parent == parent)) {
      nodes[child].parent = parent;
      continue;
    }
    Json& list = lists[parent];
    if (!list) list = json_of_node(source, nodes[parent])["children"];
    if (child >= nodes.size()) {
      index.mark_damaged(parent, {list, fmt::format("there is no node {}: the scene has {}", child,
                                                    nodes.size())});
      continue;
    }
    index.mark_damaged(child, {list, fmt::format("node {} is already a child of node {}", child,
                                                 nodes[child].parent)});
    index.shared_children.try_emplace(parent, child);
    nodes[parent].shares_child = true;
  }
}

/// One node of each cycle becomes a damaged root.
void break_cycles(const JsonText& source, Index& index) {
  std::vector<NodeId> first_reached_from(index.nodes.size(), none);
  for (NodeId start = 0; start < index.nodes.size(); ++start) {
    NodeId node = start;
    for (; node != none && first_reached_from[node] == none; node = index.nodes[node].parent) {
      first_reached_from[node] = start;
    }
    if (node == none || first_reached_from[node] != start) continue;
    index.nodes[node].parent = none;
    index.mark_damaged(node,
                       {json_of_node(source, index.nodes[node]),
                        fmt::format("node {} is its own ancestor: the nodes form a cycle", node)});
  }
}

}  // namespace

Index build_index(const JsonText& source, Log& log) {
  Scanner scanner = scan_text(source, source.text);
  for (const NodeId id : scanner.irregular) read_irregular_node(id, source, scanner, log);
  link_parents(scanner.parents_and_children, source, scanner.index);
  break_cycles(source, scanner.index);
  return std::move(scanner.index);
}

}  // namespace gltfaim
