#pragma once

#include "constraint/scene_cache.hpp"
#include "solve/rest_step.hpp"

namespace gltfaim {

/// How one task went in the rest pose.
struct TaskTrace {
  const Task* task = nullptr;
  NodeId target = none;  ///< It is `none` unless one node was chosen.
  /// The rest of the members are only filled in on request.
  Notes notes{};
  SolveStatus status = SolveStatus::solved;
  AimGuide guide{};
  bool is_limited = false;
  double turned_rad = 0;  ///< It is measured from where the task found its source.
  double moved = 0;
  double residual_rad = 0;
};

/// Solves the rest pose again, one task at a time, and returns the traces in that order. Solving
/// proper keeps none of this, so that only those who ask pay for it. A task that writes only clips
/// is traced as if at rest, and one on instances by the first of them.
[[nodiscard]] std::vector<TaskTrace> trace_tasks(const Plan& plan, Scene& scene, bool in_full);

}  // namespace gltfaim
