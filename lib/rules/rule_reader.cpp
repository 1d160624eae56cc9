#include "rules/rule_reader.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/error.hpp"
#include "rules/key_checker.hpp"
#include "rules/key_values.hpp"

namespace gltfaim {
namespace {

bool same_text(const Yaml& a, const Yaml& b) {
  return a.form() == b.form() && a.text() == b.text() &&
         std::ranges::equal(a.items(), b.items(), same_text);
}

/// Says whether the settings hold places in the file, which would be wrong for another rule.
bool has_locations(const Settings& settings) {
  return !settings.selectors().empty() || !settings.bake.clips.empty() ||
         !settings.bake.excluded.empty() || settings.into;
}

}  // namespace

RuleReader::RuleReader(const ModeTable& modes, std::vector<Rule>& rules, Log& log)
    : modes_(modes),
      key_names_(modes.key_names()),
      rules_(rules),
      log_(log),
      defaults_(key_names_.size()),
      is_bad_default_(key_names_.size()) {}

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
    if (defaults_[key].key == nullptr) continue;
    is_bad_default_[key] =
        !(key < first_setting_key ? read_rule_key(key, rule) : read_in_any_mode(key));
  }
}

const Yaml* RuleReader::value_of(std::size_t key) const {
  return own_[key].value != nullptr ? own_[key].value : defaults_[key].value;
}

/// Returns false if the key is missing or wrong.
bool RuleReader::read(std::size_t key, Read read_value) {
  if (value_of(key) == nullptr || (own_[key].key == nullptr && is_bad_default_[key])) return false;
  try {
    read_value(*value_of(key));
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

bool RuleReader::read_rule_key(std::size_t key, Rule& rule) {
  return read(key, [&](const Yaml& value) {
    if (key == source_key) rule.source = read_source(value);
    if (key == target_key) rule.target = read_target(value);
    if (key == name_key) rule.name = read_text(value);
    if (key == mode_key && modes_.find_mode(value.text()) == nullptr) {
      std::ignore = read_choice(value, modes_.mode_names());  // It fails, and lists the modes.
    }
  });
}

/// Where the mode is not known, a value is wrong only if it is wrong in every mode.
bool RuleReader::read_in_any_mode(std::size_t key) {
  return read(key, [&](const Yaml& value) {
    std::optional<Error> first_fault;
    for (const Mode& mode : modes_.modes()) {
      const Key* meaning = modes_.find_key(mode, key);
      if (meaning == nullptr) continue;
      try {
        return meaning->read(value, *mode.make_settings());
      } catch (const Error& fault) {
        if (!first_fault) first_fault = fault;
      }
    }
    if (first_fault) throw Error(*first_fault);
  });
}

void RuleReader::require_key(std::size_t key, const Location& at) {
  if (value_of(key) != nullptr) return;
  log_.error("faults in the rules", [&] {
    return at.describe(fmt::format("the rule has no '{}'", key_names_[key]),
                       "a rule needs a mode, and in most modes a source and a target");
  });
}

/// A key that the mode does not take is an error, unless it comes from `defaults`.
void RuleReader::refuse_key(std::size_t key, const Mode& mode) {
  if (own_[key].key == nullptr) return;
  log_.error("faults in the rules", [&] {
    return own_[key].key->at().describe(
        fmt::format("{} does not take '{}'", mode.name, key_names_[key]));
  });
}

void RuleReader::add_rule(const Location& at, std::span<const Entry> entries) {
  const std::size_t earlier_errors = log_.error_count();
  sort_into(own_, entries);
  const Yaml* mode_name = value_of(mode_key);
  const Mode* mode = mode_name == nullptr ? nullptr : modes_.find_mode(mode_name->text());
  const bool takes_target = mode == nullptr || modes_.find_key(*mode, target_key) != nullptr;
  const bool is_for_model =
      mode != nullptr && mode->has_default_source && value_of(source_key) == nullptr;
  // An unknown key may be one of these, misspelt.
  if (log_.error_count() == earlier_errors) {
    if (!is_for_model) require_key(source_key, at);
    if (takes_target) require_key(target_key, at);
    require_key(mode_key, at);
  }
  Rule rule{at};
  if (is_for_model) rule.source = {.at = at, .is_model = true};
  const bool has_source = is_for_model || read_rule_key(source_key, rule);
  const bool has_target = !takes_target || read_rule_key(target_key, rule);
  if (!takes_target) refuse_key(target_key, *mode);
  read_rule_key(name_key, rule);

  std::shared_ptr<const Settings> settings =
      repeats_last_settings(rule) ? last_settings_ : read_settings(mode, rule);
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

std::shared_ptr<const Settings> RuleReader::read_settings(const Mode* mode, Rule& rule) {
  if (mode == nullptr) {
    read_rule_key(mode_key, rule);
    for (std::size_t key = first_setting_key; key < own_.size(); ++key) read_in_any_mode(key);
    return nullptr;
  }

  const std::shared_ptr<Settings> settings = mode->make_settings();
  settings->travels = rule.target.travel_s > 0;
  bool is_whole = true;
  for (std::size_t key = first_setting_key; key < own_.size(); ++key) {
    if (value_of(key) == nullptr) continue;
    if (const Key* meaning = modes_.find_key(*mode, key)) {
      is_whole &= read(key, [&](const Yaml& value) { meaning->read(value, *settings); });
    } else {
      refuse_key(key, *mode);
    }
  }
  if (!is_whole) return nullptr;
  // An `into` among the defaults is for those rules that bake.
  if (!settings->bakes()) settings->into.reset();

  const auto origin_of = [&](std::string_view name) {
    const auto key =
        static_cast<std::size_t>(std::ranges::find(key_names_, name) - key_names_.begin());
    if (value_of(key) == nullptr || modes_.find_key(*mode, key) == nullptr)
      return KeyChecker::Origin{};
    return KeyChecker::Origin{&value_of(key)->at(), own_[key].key != nullptr};
  };
  settings->check({rule, origin_of, log_});
  return settings;
}

}  // namespace gltfaim
