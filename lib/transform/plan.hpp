#pragma once

#include <vector>

#include "math/solve_status.hpp"
#include "rules/rule.hpp"
#include "scene/hierarchy.hpp"

namespace gltfaim {

/// How much of a target a rule reads. Each needs more of the scene to be final than the last.
enum class Reads : std::uint8_t {
  origin,
  frame,
  geometry,
  joined_geometry,  ///< Of several targets, as one surface.
};

/// The targets of any number of tasks.
struct TargetSet {
  Nodes members{};  ///< In tree order.
  Reads reads = Reads::origin;
  Nodes left_out{};  ///< Sources, in tree order, that are no part of a member's geometry.
};

/// One rule on one source.
struct Task {
  const Rule* rule = nullptr;
  NodeId source = none;
  std::uint32_t targets = none;  ///< Into `Plan::sets`; `none` for a point or a direction.
  NodeId eye = none;             ///< The descendant that is aimed, if the source itself is not.
  NodeId up_node = none;
  SolveStatus status =
      SolveStatus::solved;  ///< One that follows from the scene's structure, whatever the pose.
  bool turns_instances = false;

  [[nodiscard]] const Settings& settings() const { return *rule->settings; }
  /// The node whose axes are aimed.
  [[nodiscard]] NodeId subject() const { return eye == none ? source : eye; }
};

/// Rules, bound to the nodes of one scene.
struct Plan {
  std::vector<Task> tasks;  ///< In file order.
  std::vector<TargetSet> sets;
  std::vector<std::vector<NodeId>> lists;  ///< Storage for the spans of `sets`.
};

}  // namespace gltfaim
