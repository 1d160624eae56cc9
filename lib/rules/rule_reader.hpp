#pragma once

#include <memory>
#include <vector>

#include "core/log.hpp"
#include "rules/rule.hpp"
#include "rules/values.hpp"

namespace gltfaim {

/// Makes rules of the entries of one file. It logs every fault, and carries on.
class RuleReader {
 public:
  /// Past this many, no step is attempted. Quoting a fault's line takes a pass over the file.
  static constexpr std::size_t most_errors = 200;

  RuleReader(std::vector<Rule>& rules, Log& log);

  void set_defaults(std::span<const Entry> entries);
  void add_rule(const Location& at, std::span<const Entry> entries);

  /// Runs `step`, and logs the `Error` that it may throw. Returns whether it threw none.
  bool attempt(FunctionRef<void()> step);

 private:
  /// For each key of the table, its entry; null where there is none.
  using Slots = std::vector<Entry>;

  void sort_into(Slots& slots, std::span<const Entry> entries);
  [[nodiscard]] const Yaml* value_of(std::size_t key) const;
  bool read(std::size_t key, Rule& rule, Settings& settings);
  [[nodiscard]] bool repeats_last_settings(const Rule& rule) const;
  [[nodiscard]] std::shared_ptr<const Settings> read_settings(Rule& rule);

  std::vector<Rule>& rules_;
  Log& log_;
  std::vector<std::string_view> key_names_;
  Slots defaults_;
  std::vector<bool> is_bad_default_;
  Slots own_;
  Slots last_own_;
  std::shared_ptr<const Settings> last_settings_;
  Settings unused_;
};

}  // namespace gltfaim
