#pragma once

#include <map>

#include "constraint/task.hpp"
#include "scene/scene.hpp"

namespace gltfaim {

/// Finds which of the tasks in one clip are sampled together. All tasks on a node are fitted as
/// one, so that their errors do not add up.
class StackGroups {
 public:
  /// The tasks are in the order of the schedule.
  StackGroups(Tasks tasks, const Scene& scene);

  /// Returns the stack that ends with `task`. It is empty if a later task will cover this one
  /// before any other can read its result: an origin, or part of a limb.
  [[nodiscard]] std::vector<const Task*> stack_up_to(const Task& task) const;
  /// Says whether no task comes after the stack on any of its nodes.
  [[nodiscard]] bool is_complete(Tasks stack) const;

  /// Tasks can share a node only if this is the same for both.
  [[nodiscard]] static NodeId top_of(const Task& task, const Scene& scene);

 private:
  const Scene& scene_;
  std::map<NodeId, std::vector<const Task*>> tasks_below_;  // The keys come from `top_of`.
  std::map<NodeId, const Task*> last_writers_;
};

}  // namespace gltfaim
