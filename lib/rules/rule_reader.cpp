#include "rules/rule_reader.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "core/error.hpp"
#include "rules/consistency.hpp"
#include "rules/keys.hpp"

namespace gltfaim {
namespace {

// Places in the table of keys.
constexpr std::size_t source_key = 0;
constexpr std::size_t target_key = 1;
constexpr std::size_t name_key = 2;
constexpr std::size_t mode_key = keys_of_rule_itself;

bool same_text(const Yaml& a, const Yaml& b) {
  return a.form() == b.form() && a.text() == b.text() &&
         std::ranges::equal(a.items(), b.items(), same_text);
}

/// Whether they hold places in the file, which would be wrong for another rule.
bool has_locations(const Settings& settings) {
  return settings.aiming.eye_node || settings.aiming.world_up.node || !settings.bake.clips.empty();
}

}  // namespace

RuleReader::RuleReader(std::vector<Rule>& rules, Log& log)
    : rules_(rules), log_(log), defaults_(rule_keys().size()), is_bad_default_(rule_keys().size()) {
  for (const Key& key : rule_keys()) key_names_.push_back(key.name);
}

bool RuleReader::attempt(FunctionRef<void()> step) {
  if (log_.error_count() >= most_errors) return false;
  try {
    step();
    return true;
  } catch (const Error& error) {
    log_.error("faults in the rules", [&] { return error.diagnostic(); });
    return false;
  }
}

void RuleReader::sort_into(Slots& slots, std::span<const Entry> entries) {
  slots.assign(key_names_.size(), {});
  for (const Entry& entry : entries) {
    attempt([&] {
      Entry& slot = slots[read_key(*entry.key, key_names_)];
      if (slot.key != nullptr) fail_on_repeated_key(*entry.key);
      slot = entry;
    });
  }
}

void RuleReader::set_defaults(std::span<const Entry> entries) {
  sort_into(defaults_, entries);
  own_ = defaults_;
  Rule rule;
  for (std::size_t key = 0; key < defaults_.size(); ++key) {
    is_bad_default_[key] = defaults_[key].key != nullptr && !read(key, rule, unused_);
  }
}

const Yaml* RuleReader::value_of(std::size_t key) const {
  return own_[key].value != nullptr ? own_[key].value : defaults_[key].value;
}

/// False if the key is missing or wrong.
bool RuleReader::read(std::size_t key, Rule& rule, Settings& settings) {
  if (value_of(key) == nullptr || (own_[key].key == nullptr && is_bad_default_[key])) return false;
  try {
    rule_keys()[key].read(*value_of(key), rule, settings);
    return true;
  } catch (const Error& error) {
    log_.error("faults in the rules", [&] {
      Diagnostic fault = error.diagnostic();
      if (!value_of(key)->at().source->is_flag)
        fault.message.insert(0, fmt::format("{}: ", key_names_[key]));
      return fault;
    });
    return false;
  }
}

void RuleReader::add_rule(const Location& at, std::span<const Entry> entries) {
  const std::size_t earlier_errors = log_.error_count();
  sort_into(own_, entries);
  const bool may_hide_typo = log_.error_count() > earlier_errors;
  for (const std::size_t key : {source_key, target_key, mode_key}) {
    if (value_of(key) != nullptr || may_hide_typo) continue;
    log_.error("faults in the rules", [&] {
      return at.describe(fmt::format("the rule has no '{}'", key_names_[key]),
                         "every rule needs a source, a target and a mode");
    });
  }
  Rule rule{at};
  const bool has_source = read(source_key, rule, unused_);
  const bool has_target = read(target_key, rule, unused_);
  read(name_key, rule, unused_);

  std::shared_ptr<const Settings> settings =
      repeats_last_settings(rule) ? last_settings_ : read_settings(rule);
  if (log_.error_count() > earlier_errors) settings = nullptr;
  const bool can_share =
      settings && !has_locations(*settings) && rule.target.kind == Target::Kind::nodes;
  last_settings_ = can_share ? settings : nullptr;
  std::swap(own_, last_own_);
  rule.settings = std::move(settings);
  if (has_source && has_target) rules_.push_back(std::move(rule));
}

bool RuleReader::repeats_last_settings(const Rule& rule) const {
  const auto same = [](const Entry& a, const Entry& b) {
    return a.value == b.value ||
           (a.value != nullptr && b.value != nullptr && same_text(*a.value, *b.value));
  };
  return last_settings_ && rule.target.kind == Target::Kind::nodes &&
         std::equal(own_.begin() + mode_key, own_.end(), last_own_.begin() + mode_key, same);
}

std::shared_ptr<const Settings> RuleReader::read_settings(Rule& rule) {
  Settings settings;
  const bool has_mode = read(mode_key, rule, settings);
  settings.aiming.hinge.about_world_up = settings.mode == Mode::turn_toward;
  bool is_whole = has_mode;
  for (std::size_t key = mode_key + 1; key < own_.size(); ++key) {
    if (!has_mode || rule_keys()[key].suits(settings.mode)) {
      if (value_of(key) != nullptr) is_whole = read(key, rule, settings) && is_whole;
    } else if (own_[key].key != nullptr) {
      log_.error("faults in the rules", [&] {
        const std::string_view mode = mode_names.at(static_cast<std::size_t>(settings.mode));
        return own_[key].key->at().describe(
            fmt::format("{} does not take '{}'", mode, key_names_[key]));
      });
    }
  }
  if (!is_whole) return nullptr;

  const auto origin_of = [&](std::string_view name) {
    const auto key =
        static_cast<std::size_t>(std::ranges::find(key_names_, name) - key_names_.begin());
    return KeyOrigin{value_of(key) == nullptr ? nullptr : &value_of(key)->at(),
                     own_[key].key != nullptr};
  };
  check_consistency(rule, settings, origin_of, log_);
  return std::make_shared<const Settings>(std::move(settings));
}

}  // namespace gltfaim
