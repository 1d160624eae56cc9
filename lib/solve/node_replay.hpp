#pragma once

#include <unordered_map>

#include "constraint/scene_cache.hpp"

namespace gltfaim {

/// Lists, for each node, the tasks that write its rest pose, in their order.
using RestStacks = std::unordered_map<NodeId, std::vector<const Task*>>;

/// Returns the stacks of the nodes that are `wanted`. Those with a limb or instances are left out.
[[nodiscard]] RestStacks rest_stacks(const Plan& plan, FunctionRef<bool(NodeId)> wanted);

/// Solves all tasks on one node at rest, from any placement, without changing the rest pose.
/// Once it is made, any thread may use it.
class NodeReplay {
 public:
  NodeReplay(Tasks tasks, SceneCache& cache);

  /// Returns what the tasks make of `start`. A task with no solution does nothing.
  [[nodiscard]] Placement result_of(const Placement& start) const;
  /// Says whether two placements are the same, as nearly as `check` asks.
  [[nodiscard]] bool are_alike(const Placement& a, const Placement& b) const;
  /// Tasks with different pivots can carry a node a step further with each run, while its rotation
  /// comes out the same. This returns the origin from which they would give just `result`, if there
  /// is one. The node is then right already.
  [[nodiscard]] std::optional<Vec3> origin_for(const Placement& result) const;

  /// Says whether tasks turn about different points.
  [[nodiscard]] static bool has_several_pivots(Tasks tasks);

 private:
  std::vector<Job> jobs_;
  const RestPose& pose_;
  Affine parent_;
  Transform local_;
};

}  // namespace gltfaim
