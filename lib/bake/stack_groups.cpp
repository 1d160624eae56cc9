#include "bake/stack_groups.hpp"

#include <algorithm>

namespace gltfaim {
namespace {

/// Returns those of `tasks` that share a node with the last, directly or through others.
std::vector<const Task*> overlapping(Tasks tasks) {
  std::vector<const Task*> found{tasks.back()};
  const auto overlaps_found = [&](const Write& write) {
    return std::ranges::any_of(found, [&](const Task* task) {
      return place_in(task->writes, write.node) < task->writes.size();
    });
  };
  const auto is_found = [&](const Task* task) { return std::ranges::count(found, task) > 0; };
  for (std::size_t count = 0; count < found.size();) {
    count = found.size();
    for (const Task* task : tasks) {
      if (!is_found(task) && std::ranges::any_of(task->writes, overlaps_found))
        found.push_back(task);
    }
  }
  std::vector<const Task*> in_order;
  std::ranges::copy_if(tasks, std::back_inserter(in_order), is_found);
  return in_order;
}

}  // namespace

StackGroups::StackGroups(Tasks tasks, const Scene& scene) : scene_(scene) {
  for (const Task* task : tasks) {
    tasks_below_[top_of(*task, scene)].push_back(task);
    for (const Write& write : task->writes) last_writers_[write.node] = task;
  }
}

NodeId StackGroups::top_of(const Task& task, const Scene& scene) {
  NodeId top = task.writes[0].node;
  while (scene[top].parent != task.anchor) top = scene[top].parent;
  return top;
}

std::vector<const Task*> StackGroups::stack_up_to(const Task& task) const {
  if (&task != last_writers_.at(task.source) && !task.is_limb() && !task.writes[0].translation) {
    return {};
  }
  const std::vector<const Task*>& all = tasks_below_.at(top_of(task, scene_));
  return overlapping({all.begin(), std::ranges::find(all, &task) + 1});
}

bool StackGroups::is_complete(Tasks stack) const {
  return std::ranges::all_of(stack, [&](const Task* task) {
    return std::ranges::all_of(task->writes, [&](const Write& write) {
      return std::ranges::count(stack, last_writers_.at(write.node)) > 0;
    });
  });
}

}  // namespace gltfaim
