#include "rules/extras.hpp"

#include <fmt/format.h>

#include "core/text.hpp"

namespace gltfaim {
namespace {

// A table's entries start with a mark, so that the text "1.0" and the number 1.0 stay apart.

std::string text_entry(std::string_view text) { return fmt::format("text {}", text); }

std::string literal_entry(std::string_view token) {
  // Identifiers may have more digits than a double.
  const bool is_long_integer =
      token.size() > 15 && token.find_first_not_of("0123456789") == std::string_view::npos;
  const std::optional<double> number = is_long_integer ? std::nullopt : parse_number(token);
  return number ? fmt::format("literal {}", *number) : "literal " + lower_case(token);
}

Json descend(const Json& object, std::string_view key) {
  if (!object.is_object()) return {};
  if (const Json whole = object[key]) return whole;
  const std::size_t dot = key.find('.');
  if (dot == std::string_view::npos) return {};
  return descend(object[key.substr(0, dot)], key.substr(dot + 1));
}

}  // namespace

Json find_extra(const Scene& scene, NodeId node, std::string_view key) {
  return scene[node].has_extras ? descend(scene.document().json_of(node)["extras"], key) : Json();
}

std::optional<Vec3> find_extra_vector(const Scene& scene, NodeId node, std::string_view key) {
  const Json value = find_extra(scene, node, key);
  const std::vector<Json> items = value.is_array() ? value.elements() : std::vector<Json>();
  if (items.size() != 3) return std::nullopt;
  const auto number = [&](std::size_t i) {
    return parse_number(items[i].raw()).value_or(infinity);
  };
  const Vec3 vector{number(0), number(1), number(2)};
  return is_finite(vector) ? std::optional(vector) : std::nullopt;
}

ExtrasIndex::Table& ExtrasIndex::table_for(const std::string& key) {
  const auto [entry, is_new] = tables_.try_emplace(key);
  if (!is_new) return entry->second;
  for (const NodeId node : scene_.hierarchy().order()) {
    const Json value = find_extra(scene_, node, key);
    if (!value) continue;
    entry->second["any"].push_back(node);
    for (const Json& one : value.is_array() ? value.elements() : std::vector{value}) {
      entry->second[one.is_string() ? text_entry(one.string()) : literal_entry(one.raw())]
          .push_back(node);
    }
  }
  return entry->second;
}

Nodes ExtrasIndex::find(const std::string& key, const std::string& typed) {
  Table& table = table_for(key);
  const auto [entry, is_new] = table.try_emplace("either " + typed);
  std::vector<NodeId>& nodes = entry->second;
  if (!is_new) return nodes;
  std::vector spellings{text_entry(typed), literal_entry(typed)};
  if (spellings[1] == literal_entry("true")) spellings.push_back(literal_entry("1"));
  if (spellings[1] == literal_entry("false")) spellings.push_back(literal_entry("0"));
  for (const std::string& spelling : spellings) {
    const auto found = table.find(spelling);
    if (found != table.end()) nodes.insert(nodes.end(), found->second.begin(), found->second.end());
  }
  scene_.hierarchy().sort(nodes);
  return nodes;
}

}  // namespace gltfaim
