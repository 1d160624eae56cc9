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
  /// Calls `solve` with runs of at most `most` tasks. Those of a run do not depend on each other.
  void for_each_batch(std::size_t most, FunctionRef<void(Tasks)> solve) const;

 private:
  std::vector<const Task*> tasks_;
  std::vector<std::size_t> level_ends_;
};

}  // namespace gltfaim
