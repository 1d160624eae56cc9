#pragma once

#include <memory>
#include <vector>

#include "core/log.hpp"
#include "rules/mode_table.hpp"

namespace gltfaim {

/// Makes rules of the entries of one file. It logs every fault, and carries on.
class RuleReader {
 public:
  /// Past this many, no step is attempted. Quoting a fault's line takes a pass over the file.
  static constexpr std::size_t most_errors = 200;

  RuleReader(const ModeTable& modes, std::vector<Rule>& rules, Log& log);

  void set_defaults(std::span<const Entry> entries);
  void add_rule(const Location& at, std::span<const Entry> entries);

  /// Runs `step`, and logs the `Error` that it may throw. Returns whether it threw none.
  bool attempt(FunctionRef<void()> step);

 private:
  /// Holds the entry of each key of the table, or a null one.
  using Slots = std::vector<Entry>;
  using Read = FunctionRef<void(const Yaml& value)>;

  void sort_into(Slots& slots, std::span<const Entry> entries);
  [[nodiscard]] const Yaml* value_of(std::size_t key) const;
  bool read(std::size_t key, Read read_value);
  bool read_rule_key(std::size_t key, Rule& rule);
  bool read_in_any_mode(std::size_t key);
  void require_key(std::size_t key, const Location& at);
  void refuse_key(std::size_t key, const Mode& mode);
  [[nodiscard]] bool repeats_last_settings(const Rule& rule) const;
  [[nodiscard]] std::shared_ptr<const Settings> read_settings(const Mode* mode, Rule& rule);

  const ModeTable& modes_;
  Words key_names_;
  std::vector<Rule>& rules_;
  Log& log_;
  Slots defaults_;
  std::vector<bool> is_bad_default_;
  Slots own_;
  Slots last_own_;
  std::shared_ptr<const Settings> last_settings_;
};

}  // namespace gltfaim
