#include "gltf/index.hpp"

#include <algorithm>

#include <fmt/core.h>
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

/// The one pass. simdjson checks only what is visited, so every value is.
/// It takes the common spelling of a node itself and notes any other node as irregular; `read_node`
/// reads those again once the text is known to be valid, and can say exactly what is wrong.
class Scanner {
 public:
  explicit Scanner(const JsonText& source) : source_(source) {}

  void scan(std::string_view text) {
    ondemand::parser parser;
    ondemand::document document = parser.iterate(text, text.size() + index_padding);
    document_ = &document;
    for (auto entry : document.get_object()) {
      ondemand::field field = std::move(entry);
      const std::string_view key = key_of(field);
      ondemand::value& value = field.value();
      const std::string_view first_token = value.raw_json_token();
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

  /// All of the value that has just been visited.
  [[nodiscard]] std::string_view span_from(std::string_view first_token) const {
    const char* next_token = document_->current_location();
    return trim({first_token.begin(), std::max(first_token.end(), next_token)});
  }
  [[nodiscard]] std::uint32_t offset(const char* at) const {
    return static_cast<std::uint32_t>(at - source_.text.data());
  }

  /// The text of the string whose contents start at `begin`. Most have no escapes.
  std::string_view contents(const char* begin) {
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
    double result = 0;
    if (value.get_double().get(result) != simdjson::SUCCESS) visit_irregular(value);
    return result;
  }

  std::uint32_t reference(ondemand::value& value) {
    std::uint64_t result = 0;
    if (value.get_uint64().get(result) != simdjson::SUCCESS) visit_irregular(value);
    is_regular_ = is_regular_ && result < none;
    return static_cast<std::uint32_t>(result);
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

  void scan_nodes(ondemand::value& value) {
    index.nodes.clear();
    irregular.clear();
    parents_and_children.clear();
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
      node.end = offset(span_from(first_token).end());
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
  ondemand::document* document_ = nullptr;
  bool is_regular_ = true;
};

}  // namespace

Index build_index(const JsonText& source, Log& log) {
  Scanner scanner(source);
  try {
    scanner.scan(source.text.substr(source.text.starts_with(utf8_bom) ? utf8_bom.size() : 0));
  } catch (const simdjson::simdjson_error& error) {
    if (error.error() == simdjson::MEMALLOC) throw std::bad_alloc();
    throw Error(describe_bad_json(source));
  }
  std::vector<Node>& nodes = scanner.index.nodes;
  const auto json_of = [&](NodeId id) {
    return Json(source, source.text.substr(nodes[id].begin, nodes[id].end - nodes[id].begin));
  };
  for (const NodeId id : scanner.irregular) {
    read_node(json_of(id), source, nodes[id], log);
    for (const Json& child : json_of(id)["children"].elements()) {
      scanner.parents_and_children.emplace_back(id, child.index(nodes.size(), "node"));
    }
  }
  for (const auto& [parent, child] : scanner.parents_and_children) {
    if (child < nodes.size() && (nodes[child].parent == none || nodes[child].parent == parent)) {
      nodes[child].parent = parent;
      continue;
    }
    json_of(parent)["children"].fail(
        child < nodes.size()
            ? fmt::format("node {} is already a child of node {}", child, nodes[child].parent)
            : fmt::format("there is no node {}: the scene has {}", child, nodes.size()));
  }
  return std::move(scanner.index);
}

}  // namespace gltfaim
