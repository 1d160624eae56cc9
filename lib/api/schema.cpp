#include "gltfaim/schema.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/text.hpp"
#include "modes/modes.hpp"
#include "rules/schema.hpp"

namespace gltfaim {
namespace {

/// Returns the alternatives of a placeholder, such as "AXIS|up|none", that are typed as they stand.
std::vector<std::string> keywords_in(std::string_view placeholder) {
  std::vector<std::string> keywords;
  for (const std::string_view word : split(placeholder, '|')) {
    if (!word.empty() && word[0] >= 'a' && word[0] <= 'z') keywords.emplace_back(word);
  }
  return keywords;
}

KeyHelp help_of(const Key& key) {
  KeyHelp entry{.name = std::string(key.name),
                .placeholder = std::string(key.placeholder),
                .fallback = std::string(key.fallback),
                .help = std::string(key.help),
                .is_switch = key.is_switch(),
                .keywords = keywords_in(key.placeholder)};
  const Words modes = mode_table().mode_names();
  if (key.name == "mode") entry.keywords.assign(modes.begin(), modes.end());
  if (entry.is_switch) entry.keywords = {"true", "false"};
  return entry;
}

void add_meaning(const ModeTable::Meaning& meaning, KeyHelp& entry) {
  entry.help += fmt::format(" For {}: {}", fmt::join(meaning.modes, ", "), meaning.key->help);
  for (const std::string& keyword : keywords_in(meaning.key->placeholder)) {
    if (std::ranges::count(entry.keywords, keyword) == 0) entry.keywords.push_back(keyword);
  }
}

}  // namespace

std::vector<KeyHelp> describe_keys() {
  std::vector<KeyHelp> keys;
  for (const ModeTable::Meaning& meaning : mode_table().meanings()) {
    const auto known = std::ranges::find(keys, meaning.key->name, &KeyHelp::name);
    if (known != keys.end()) add_meaning(meaning, *known);
    KeyHelp& entry = known != keys.end() ? *known : keys.emplace_back(help_of(*meaning.key));
    entry.modes.insert(entry.modes.end(), meaning.modes.begin(), meaning.modes.end());
  }
  return keys;
}

std::string json_schema() { return rule_schema(mode_table()); }

}  // namespace gltfaim
