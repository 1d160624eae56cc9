#include "rules/schema.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "rules/keys.hpp"

namespace gltfaim {
namespace {

using Tree = nlohmann::ordered_json;

// A string that starts with @ stands for a reference to the definition of that name.
constexpr std::string_view outline = R"({
  "$schema": "http://json-schema.org/draft-07/schema#",
  "title": "gltfaim rule file",
  "anyOf": ["@rules", {
    "type": "object", "required": ["rules"], "additionalProperties": false,
    "properties": {"$schema": {"type": "string"}, "version": {"const": 1},
                   "defaults": "@rule", "rules": "@rules"}}],
  "definitions": {
    "rules": {"type": "array", "items": "@rule"},
    "rule": {"type": "object", "additionalProperties": false,
             "properties": {}, "patternProperties": {"^<<$": {}}},
    "text": {"type": ["string", "number", "boolean", "null"]},
    "texts": {"anyOf": ["@text", {"type": "array", "items": "@text", "minItems": 1}]},
    "switch": {"type": "boolean"},
    "positive": {"type": "number", "exclusiveMinimum": 0},
    "index": {"type": "integer", "minimum": 0},
    "range": {"type": "array", "items": {"type": "number"}, "minItems": 2, "maxItems": 2},
    "vector": {"type": "array", "items": {"type": "number"}, "minItems": 3, "maxItems": 3},
    "axis": {"anyOf": [{"enum": ["+x", "-x", "+y", "-y", "+z", "-z", "x", "y", "z"]}, "@vector"]},
    "point": {"anyOf": [{"enum": ["origin", "center", "top", "bottom"]}, "@vector"]},
    "rotation": {"anyOf": [{"enum": ["input", "identity"]},
      {"type": "array", "items": {"type": "number"}, "minItems": 4, "maxItems": 4}]},
    "kind": {},
    "bone": {},
    "selector": {"anyOf": ["@text", {"type": "array", "items": "@selector", "minItems": 1}, {
      "type": "object", "additionalProperties": false, "minProperties": 1,
      "properties": {"name": "@text", "path": "@text", "regex": "@text",
                     "index": {"anyOf": ["@index", {"type": "array", "items": "@index"}]},
                     "kind": {"anyOf": ["@kind", {"type": "array", "items": "@kind"}]},
                     "bone": {"anyOf": ["@bone", {"type": "array", "items": "@bone"}]},
                     "extras": {"type": "object"}, "under": "@selector", "scene": "@text",
                     "not": "@selector"}}]},
    "target": {"anyOf": ["@selector", {
      "type": "object", "additionalProperties": false, "minProperties": 1, "maxProperties": 1,
      "properties": {"point": "@vector", "direction": "@axis"}}]},
    "limit": {"anyOf": [{"type": "number", "minimum": 0}, {"const": "none"}, "@range", {
      "type": "object", "additionalProperties": false, "minProperties": 1,
      "properties": {"yaw": "@range", "pitch": "@range"}}]},
    "worldUp": {"anyOf": [{"const": "none"}, "@axis", {
      "type": "object", "additionalProperties": false, "required": ["node"],
      "properties": {"node": "@selector", "axis": "@axis"}}]},
    "eye": {"anyOf": ["@point", {
      "type": "object", "additionalProperties": false, "required": ["node"],
      "properties": {"node": "@selector"}}]},
    "normal": {"anyOf": [{"enum": ["auto", "plane"]}, "@axis", {
      "type": "object", "additionalProperties": false, "required": ["face"],
      "properties": {"face": "@index"}}]}}})";

Tree reference(std::string_view name) { return {{"$ref", fmt::format("#/definitions/{}", name)}}; }

void expand_references(Tree& tree) {
  if (tree.is_structured()) {
    for (Tree& child : tree) expand_references(child);
  } else if (tree.is_string() && tree.get<std::string>().starts_with('@')) {
    tree = reference(tree.get<std::string>().substr(1));
  }
}

}  // namespace

std::string rule_schema() {
  Tree schema = Tree::parse(outline);
  expand_references(schema);
  schema["definitions"]["kind"]["enum"] = kind_names;
  schema["definitions"]["bone"]["enum"] = bone_names;
  for (const Key& key : rule_keys()) {
    Tree& property = schema["definitions"]["rule"]["properties"][std::string(key.name)];
    property["description"] = key.fallback.empty()
                                  ? std::string(key.help)
                                  : fmt::format("{} Default: {}.", key.help, key.fallback);
    property.update(key.schema.starts_with('{')
                        ? Tree::parse(key.schema)
                        : Tree{{"allOf", Tree::array({reference(key.schema)})}});
  }
  return schema.dump(2) + '\n';
}

}  // namespace gltfaim
