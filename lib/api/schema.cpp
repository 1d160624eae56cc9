#include "gltfaim/schema.hpp"

#include "core/text.hpp"
#include "rules/keys.hpp"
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

}  // namespace

std::vector<KeyHelp> describe_keys() {
  std::vector<KeyHelp> keys;
  for (const Key& key : rule_keys()) {
    KeyHelp& entry = keys.emplace_back(KeyHelp{.name = std::string(key.name),
                                               .placeholder = std::string(key.placeholder),
                                               .fallback = std::string(key.fallback),
                                               .help = std::string(key.help),
                                               .is_switch = key.is_switch(),
                                               .keywords = keywords_in(key.placeholder)});
    for (std::size_t mode = 0; mode < mode_names.size(); ++mode) {
      if (key.suits(static_cast<Mode>(mode))) entry.modes.emplace_back(mode_names.at(mode));
      if (key.name == "mode") entry.keywords.emplace_back(mode_names.at(mode));
    }
    if (entry.modes.size() == mode_names.size()) entry.modes.clear();
    if (entry.is_switch) entry.keywords = {"true", "false"};
  }
  return keys;
}

std::string json_schema() { return rule_schema(); }

}  // namespace gltfaim
