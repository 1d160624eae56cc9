#include "rules/selector.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <re2/re2.h>

#include "rules/glob.hpp"
#include "rules/values.hpp"

namespace gltfaim {
namespace {

std::string read_regex(const Yaml& value) {
  std::string pattern = read_text(value);
  if (pattern.find("${") != std::string::npos) return pattern;  // It is checked once filled in.
  const RE2 regex(pattern, RE2::Quiet);
  if (!regex.ok()) value.at().fail("the regex is not valid: " + regex.error());
  return pattern;
}

void read_extras(const Yaml& mapping, const std::string& prefix, Query& query) {
  for (const auto& [key, value] : entries_of(mapping)) {
    const std::string name = prefix + read_text(*key);
    if (value->is_mapping()) {
      read_extras(*value, name + '.', query);
    } else {
      query.extras.emplace_back(name, read_text(*value));
    }
  }
}

const Yaml* model_field(const Yaml& value) {
  if (!value.is_mapping()) return nullptr;
  for (const auto& [key, field] : entries_of(value)) {
    if (is_word(*key, "model")) return field;
  }
  return nullptr;
}

Query read_query(const Yaml& mapping) {
  enum Field { name, path, regex, index, kind, bone, extras, has, under, scene, excluded };
  constexpr std::array<std::string_view, 11> keys{
      "name", "path", "regex", "index", "kind", "bone", "extras", "has", "under", "scene", "not"};
  if (mapping.items().empty()) fail_expecting(mapping, "a selector with at least one key");
  const std::vector<const Yaml*> fields = read_fields(mapping, keys);
  const auto each_of = [&](Field field) {
    return fields[field] == nullptr ? std::span<const Yaml>() : one_or_many(*fields[field]);
  };
  Query query;
  if (fields[name] != nullptr) query.name = read_text(*fields[name]);
  if (fields[path] != nullptr) query.path = read_text(*fields[path]);
  if (fields[regex] != nullptr) query.regex = read_regex(*fields[regex]);
  for (const Yaml& item : each_of(index)) query.indices.push_back(read_whole(item));
  for (const Yaml& item : each_of(kind)) {
    query.kinds.push_back(static_cast<Kind>(read_choice(item, kind_names)));
  }
  for (const Yaml& item : each_of(bone)) {
    query.bones.push_back(static_cast<Bone>(read_choice(item, bone_names)));
  }
  if (fields[extras] != nullptr) read_extras(*fields[extras], "", query);
  for (const Yaml& item : each_of(has)) query.extras_keys.push_back(read_text(item));
  if (fields[under] != nullptr) query.under = read_selector(*fields[under]);
  if (fields[scene] != nullptr) query.scene = read_text(*fields[scene]);
  if (fields[excluded] != nullptr) query.excluded = read_selector(*fields[excluded]);
  return query;
}

std::string spell(const Selector& selector, std::string (*quote)(const std::string&)) {
  if (selector.is_model) return "{model: true}";
  if (!selector.query) return quote(selector.text);
  const Query& query = *selector.query;
  std::vector<std::string> parts;
  parts.reserve(query.any_of.size());
  for (const Selector& one : query.any_of) parts.push_back(spell(one, quote));
  if (!parts.empty()) return fmt::format("[{}]", fmt::join(parts, ", "));

  if (query.name) parts.push_back("name: " + quote(*query.name));
  if (query.path) parts.push_back("path: " + quote(*query.path));
  if (query.regex) parts.push_back("regex: " + quote(*query.regex));
  if (!query.indices.empty())
    parts.push_back(fmt::format("index: {}", fmt::join(query.indices, " or ")));
  for (const Kind kind : query.kinds) {
    parts.push_back(fmt::format("kind: {}", kind_names.at(static_cast<std::size_t>(kind))));
  }
  for (const Bone bone : query.bones) parts.push_back(fmt::format("bone: {}", name_of(bone)));
  for (const auto& [key, value] : query.extras) {
    parts.push_back(fmt::format("extras: {{{}: {}}}", quote(key), quote(value)));
  }
  for (const std::string& key : query.extras_keys) parts.push_back("has: " + quote(key));
  if (query.under) parts.push_back("under: " + spell(*query.under, quote));
  if (query.scene) parts.push_back("scene: " + quote(*query.scene));
  if (query.excluded) parts.push_back("not: " + spell(*query.excluded, quote));
  return fmt::format("{{{}}}", fmt::join(parts, ", "));
}

}  // namespace

Selector read_source(const Yaml& value) {
  const Yaml* model = model_field(value);
  if (model == nullptr || entries_of(value).size() > 1) return read_selector(value);
  if (!read_switch(*model)) fail_expecting(*model, "true");
  return {.at = value.at(), .is_model = true};
}

Selector read_selector(const Yaml& value) {
  if (model_field(value) != nullptr) {
    value.at().fail("{model: true} can only be all of a rule's source");
  }
  if (value.is_mapping()) return {value.at(), {}, std::make_shared<Query>(read_query(value))};
  if (!value.is_list()) return {value.at(), read_text(value)};
  Query either;
  for (const Yaml& item : one_or_many(value)) either.any_of.push_back(read_selector(item));
  return {value.at(), {}, std::make_shared<Query>(std::move(either))};
}

bool selects_bones(const Selector& selector) {
  if (!selector.query) return false;
  const Query& query = *selector.query;
  return query.any_of.empty() ? !query.bones.empty()
                              : std::ranges::all_of(query.any_of, selects_bones);
}

std::string to_string(const Selector& selector) {
  return spell(selector,
               [](const std::string& text) { return fmt::format("'{}'", unescaped(text)); });
}

std::string signature(const Selector& selector) {
  return spell(selector,
               [](const std::string& text) { return fmt::format("{}:{}", text.size(), text); });
}

}  // namespace gltfaim
