#pragma once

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
  void add_miss(const Task& task, SolveStatus status, const std::string& circumstance = {});

  [[nodiscard]] bool has_missed(const Task& task) const { return missed_.contains(&task); }
  /// Warns of a miss in a clip that is too long to call momentary.
  void add_gap(const Task& task, const std::string& clip, double duration_s);

 private:
  Scene& scene_;
  Log& log_;
  std::unordered_set<const Task*> missed_;
  std::vector<std::uint32_t> slots_;
  std::vector<Outcome>& outcomes_;
};

}  // namespace gltfaim
