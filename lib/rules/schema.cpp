#include "rules/schema.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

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
    "extra": {"type": "string", "pattern": "^[$][{]extras[.][^}]*[}]$"},
    "kind": {},
    "bone": {},
    "selector": {"anyOf": ["@text", {"type": "array", "items": "@selector", "minItems": 1}, {
      "type": "object", "additionalProperties": false, "minProperties": 1,
      "properties": {"name": "@text", "path": "@text", "regex": "@text",
                     "index": {"anyOf": ["@index", {"type": "array", "items": "@index"}]},
                     "kind": {"anyOf": ["@kind", {"type": "array", "items": "@kind"}]},
                     "bone": {"anyOf": ["@bone", {"type": "array", "items": "@bone"}]},
                     "extras": {"type": "object"}, "has": "@texts", "under": "@selector",
                     "scene": "@text", "not": "@selector"}}]},
    "source": {"anyOf": ["@selector", {
      "type": "object", "additionalProperties": false, "required": ["model"],
      "properties": {"model": {"const": true}}}]},
    "glob": {"anyOf": ["@text", {
      "type": "object", "additionalProperties": false, "required": ["not"],
      "properties": {"not": "@texts"}}]},
    "files": {"anyOf": ["@glob", {"type": "array", "items": "@glob", "minItems": 1}]},
    "target": {"anyOf": ["@selector", {
      "type": "object", "additionalProperties": false, "minProperties": 1, "maxProperties": 1,
      "properties": {"travel": {"type": "number", "minimum": 0.001, "maximum": 3600},
                     "point": {"anyOf": ["@vector", "@extra"]},
                     "direction": {"anyOf": ["@axis", "@extra"]}}}, {
      "type": "object", "additionalProperties": false, "required": ["azimuth", "elevation"],
      "properties": {"azimuth": {"type": "number"},
                     "elevation": {"type": "number", "minimum": -90, "maximum": 90}}}]},
    "limit": {"anyOf": [{"type": "number", "minimum": 0}, {"const": "none"}, "@range", {
      "type": "object", "additionalProperties": false, "minProperties": 1,
      "properties": {"yaw": "@range", "pitch": "@range", "roll": "@range",
                     "from": {"enum": ["rest", "bind"]}}}]},
    "node": {"type": "object", "additionalProperties": false, "required": ["node"],
             "properties": {"node": "@selector"}},
    "normal": {"anyOf": [{"enum": ["auto", "plane"]}, "@axis", {
      "type": "object", "additionalProperties": false, "minProperties": 1, "maxProperties": 1,
      "properties": {"face": "@index", "plane": "@axis"}}]}}})";

Tree reference(std::string_view name) { return {{"$ref", fmt::format("#/definitions/{}", name)}}; }

void expand_references(Tree& tree) {
  if (tree.is_structured()) {
    for (Tree& child : tree) expand_references(child);
  } else if (tree.is_string() && tree.get<std::string>().starts_with('@')) {
    tree = reference(tree.get<std::string>().substr(1));
  }
}

Tree schema_of(const Key& key) {
  return key.schema.starts_with('{') ? Tree::parse(key.schema)
                                     : Tree{{"allOf", Tree::array({reference(key.schema)})}};
}

std::string description_of(const Key& key) {
  return key.fallback.empty() ? std::string(key.help)
                              : fmt::format("{} Default: {}.", key.help, key.fallback);
}

std::vector<const ModeTable::Meaning*> meanings_of(std::string_view name, const ModeTable& modes) {
  std::vector<const ModeTable::Meaning*> meanings;
  for (const ModeTable::Meaning& meaning : modes.meanings()) {
    if (meaning.key->name == name) meanings.push_back(&meaning);
  }
  return meanings;
}

Tree described(const Key& key) {
  Tree property{{"title", key.placeholder}, {"description", description_of(key)}};
  property.update(schema_of(key));
  return property;
}

/// A key with several meanings takes the values of any of them.
Tree property_of(std::string_view name, const ModeTable& modes) {
  const std::vector<const ModeTable::Meaning*> meanings = meanings_of(name, modes);
  if (meanings.size() == 1) return described(*meanings[0]->key);
  std::vector<std::string> lines;
  Tree choices;
  for (const ModeTable::Meaning* meaning : meanings) {
    lines.push_back(
        fmt::format("{}: {}", fmt::join(meaning->modes, ", "), description_of(*meaning->key)));
    choices.push_back(described(*meaning->key));
  }
  return {{"description", fmt::to_string(fmt::join(lines, "\n"))}, {"anyOf", choices}};
}

/// Refers to the part of `property_of` that describes this one meaning.
Tree reference_to(const Key& key, const ModeTable& modes) {
  const std::vector<const ModeTable::Meaning*> meanings = meanings_of(key.name, modes);
  const auto place = std::ranges::find(meanings, &key, &ModeTable::Meaning::key) - meanings.begin();
  return reference(meanings.size() == 1
                       ? fmt::format("rule/properties/{}", key.name)
                       : fmt::format("rule/properties/{}/anyOf/{}", key.name, place));
}

/// Describes a rule of one mode, with its defaults filled in. A file's rules cannot be held to
/// this, since their mode may come from `defaults`; it tells a form which keys to offer.
Tree rule_of(const Mode& mode, const ModeTable& modes) {
  Tree rule{{"title", mode.name}, {"description", mode.purpose}, {"type", "object"}};
  for (std::size_t number = 0; number < modes.key_names().size(); ++number) {
    const Key* key = modes.find_key(mode, number);
    if (key == nullptr) continue;
    rule["properties"][std::string(key->name)] = reference_to(*key, modes);
    const bool is_required = (number == source_key && !mode.has_default_source) ||
                             number == target_key || number == mode_key;
    if (is_required && key->fallback.empty()) rule["required"].push_back(key->name);
  }
  Tree spellings = mode.aliases;
  spellings.insert(spellings.begin(), mode.name);
  rule["properties"]["mode"] = {{"enum", spellings}};
  return rule;
}

}  // namespace

std::string rule_schema(const ModeTable& modes) {
  Tree schema = Tree::parse(outline);
  schema["definitions"]["kind"]["enum"] = kind_names;
  schema["definitions"]["bone"]["enum"] = bone_names;
  for (const std::string_view name : modes.key_names()) {
    schema["definitions"]["rule"]["properties"][std::string(name)] = property_of(name, modes);
  }
  for (const Mode& mode : modes.modes()) {
    schema["definitions"]["modes"]["oneOf"].push_back(rule_of(mode, modes));
  }
  expand_references(schema);
  return schema.dump(2) + '\n';
}

}  // namespace gltfaim
