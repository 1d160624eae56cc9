#pragma once

#include <map>
#include <unordered_set>

#include "constraint/constraint.hpp"
#include "core/log.hpp"
#include "scene/scene.hpp"
#include "solve/solution.hpp"

namespace gltfaim {

/// Keeps an outcome for each node that a plan changes, and explains misses.
class ResultLog {
 public:
  ResultLog(const Plan& plan, Scene& scene, std::vector<Outcome>& outcomes, Log& log);

  [[nodiscard]] Outcome& operator[](NodeId node) { return outcomes_[slots_[node]]; }
  /// Logs an error, or a warning under `on-miss: skip`. `circumstance` follows the source's name.
  /// A baked source with a scale of zero may show in another pose, so that miss waits for `finish`.
  void add_miss(const Task& task, SolveStatus status, const std::string& circumstance = {});
  /// Notes that a baked task has a solution, at rest or in a clip.
  void add_solved(const Task& task) { solved_.insert(&task); }
  /// Logs the misses of those sources that never show.
  void finish();

  [[nodiscard]] bool has_missed(const Task& task) const { return missed_.contains(&task); }
  [[nodiscard]] Log& log() const { return log_; }

 private:
  void log_miss(const Task& task, SolveStatus status, const std::string& circumstance);

  Scene& scene_;
  Log& log_;
  std::unordered_set<const Task*> missed_;
  std::unordered_set<const Task*> solved_;
  std::map<const Task*, std::string> hidden_;  // The values are the circumstances.
  std::vector<std::uint32_t> slots_;
  std::vector<Outcome>& outcomes_;
};

}  // namespace gltfaim
