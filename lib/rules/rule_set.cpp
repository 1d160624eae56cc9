#include "rules/rule_set.hpp"

#include <fmt/format.h>

#include "core/blob.hpp"
#include "core/error.hpp"
#include "core/limits.hpp"
#include "core/text.hpp"
#include "rules/rule_reader.hpp"

namespace gltfaim {
namespace {

constexpr std::uint32_t format_version = 1;

/// Reads all of a file's top level but its rules, and returns those.
const Yaml* read_heading(const Yaml& root, RuleReader& reader) {
  enum Field { rules, defaults, version };
  constexpr std::array<std::string_view, 4> keys{"rules", "defaults", "version", "$schema"};
  std::array<const Yaml*, keys.size()> fields{};
  bool is_sound = true;
  for (const Entry& entry : entries_of(root)) {
    if (is_word(*entry.key, "source") || is_word(*entry.key, "mode")) {
      entry.key->at().fail("a rule file is a list of rules, and this rule is in none",
                           "start the rule with '- ', and indent its other keys to match");
    }
    is_sound &= reader.attempt([&] {
      if (std::exchange(fields.at(read_key(*entry.key, keys)), entry.value) != nullptr) {
        fail_on_repeated_key(*entry.key);
      }
    });
  }
  if (fields[version] != nullptr && parse_number(fields[version]->text()) != format_version) {
    fields[version]->at().fail(fmt::format("this gltfaim reads rule files of version {}, not '{}'",
                                           format_version, fields[version]->text()),
                               "a newer gltfaim may read it");
  }
  if (fields[defaults] != nullptr && fields[defaults]->form() != Yaml::Form::nothing) {
    reader.set_defaults(entries_of(*fields[defaults]));
  }
  if (fields[rules] == nullptr && is_sound) root.at().fail("the file has no 'rules'");
  return fields[rules];
}

}  // namespace

void RuleSet::add_file(const std::filesystem::path& path) {
  files_.push_back(path);
  try {
    add_text(path, read_text(path, limits::rule_file_bytes));
  } catch (const Error& error) {
    log_.add(error.diagnostic());
  }
}

void RuleSet::add_text(std::string name, std::string text) {
  const RuleText& source = texts_.emplace_back(RuleText{std::move(name), std::move(text)});
  RuleReader reader(modes_, rules_, log_);
  reader.attempt([&] {
    std::pmr::monotonic_buffer_resource arena;
    const Yaml root = parse_yaml(source, arena);
    if (root.form() == Yaml::Form::nothing) root.at().fail("the file holds no rules");
    const Yaml* list = root.is_mapping() ? read_heading(root, reader) : &root;
    if (list == nullptr) return;
    if (!list->is_list()) fail_expecting(*list, "a list of rules, each starting with '- '");

    rules_.reserve(rules_.size() + list->items().size());
    for (const Yaml& rule : list->items()) {
      reader.attempt([&] { reader.add_rule(rule.at(), entries_of(rule)); });
    }
  });
  if (log_.error_count() >= RuleReader::most_errors) {
    log_.add({.where = source.name, .message = "there are too many errors to read any further"});
  }
}

Yaml RuleSet::read_flag(const std::string& key, const std::string& value,
                        std::pmr::memory_resource& arena) {
  const RuleText& source = texts_.emplace_back(RuleText{"--" + key, value, true});
  if (value.starts_with('[') || value.starts_with('{')) return parse_yaml(source, arena);
  return {{&source}, source.text, false};
}

void RuleSet::add_flags(Flags flags) {
  std::pmr::monotonic_buffer_resource arena;
  RuleReader reader(modes_, rules_, log_);
  std::deque<Yaml> values;
  std::vector<Entry> entries;
  for (const auto& flag : flags) {
    reader.attempt([&] {
      const Yaml& value = values.emplace_back(read_flag(flag.first, flag.second, arena));
      const Yaml& key = values.emplace_back(Location{value.at().source}, flag.first, false);
      entries.push_back({&key, &value});
    });
  }
  if (entries.size() < flags.size()) return;
  reader.add_rule({&texts_.emplace_back(RuleText{"command line", "", true})}, entries);
}

Selector RuleSet::read_selector_flag(const std::string& key, const std::string& value) {
  std::pmr::monotonic_buffer_resource arena;
  return read_selector(read_flag(key, value, arena));
}

}  // namespace gltfaim
