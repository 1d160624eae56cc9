#pragma once

#include <span>
#include <vector>

#include "constraint/task.hpp"
#include "scene/scene.hpp"

namespace gltfaim {

/// The tasks of a plan, each after all that move its source or its targets.
class Schedule {
 public:
  /// A cycle is an `Error` that spells it out.
  Schedule(const Plan& plan, Scene& scene);

  [[nodiscard]] Tasks tasks() const { return tasks_; }
  /// Says whether two of `tasks`, given by their places, do not depend on each other.
  [[nodiscard]] bool share_level(std::size_t first, std::size_t second) const;
  /// Calls `solve` with runs of at most `most` tasks. Those of a run do not depend on each other.
  void for_each_batch(std::size_t most, FunctionRef<void(Tasks)> solve) const;

 private:
  std::vector<const Task*> tasks_;
  std::vector<std::size_t> level_ends_;
};

}  // namespace gltfaim
