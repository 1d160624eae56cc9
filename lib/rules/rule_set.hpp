#pragma once

#include <deque>
#include <filesystem>
#include <string>
#include <utility>
#include <vector>

#include "core/log.hpp"
#include "rules/mode_table.hpp"

namespace gltfaim {

/// Rules from any number of files and flags, in order, with all of their faults.
class RuleSet {
 public:
  using Flags = std::span<const std::pair<std::string, std::string>>;

  explicit RuleSet(const ModeTable& modes) : modes_(modes) {}
  RuleSet(const RuleSet&) = delete;  // Rules point into its texts.
  RuleSet& operator=(const RuleSet&) = delete;

  void add_file(const std::filesystem::path& path);
  void add_text(std::string name, std::string text);
  /// Adds one rule, from keys and values as typed on a command line.
  void add_flags(Flags flags);

  /// Reads a selector typed on a command line, which lasts as long as the set. A fault is an
  /// `Error`.
  [[nodiscard]] Selector read_selector_flag(const std::string& key, const std::string& value);

  [[nodiscard]] std::span<const Rule> rules() const { return rules_; }
  [[nodiscard]] std::span<const std::filesystem::path> files() const { return files_; }
  [[nodiscard]] const Log& log() const { return log_; }

 private:
  [[nodiscard]] Yaml read_flag(const std::string& key, const std::string& value,
                               std::pmr::memory_resource& arena);

  const ModeTable& modes_;
  std::deque<RuleText> texts_;
  std::vector<Rule> rules_;
  std::vector<std::filesystem::path> files_;
  Log log_;
};

}  // namespace gltfaim
