#pragma once

#include <algorithm>
#include <functional>
#include <memory_resource>
#include <vector>

#include "math/solve_status.hpp"
#include "rules/rule.hpp"
#include "scene/hierarchy.hpp"

namespace gltfaim {

class Constraint;

/// How much of a node a task reads. Each needs more of the scene to be final than the one before.
enum class Reads : std::uint8_t {
  input,  ///< Its local transform is read as the file has it, before any rule.
  local,  ///< Its local transform is read after the rules on it.
  origin,
  frame,
  geometry,
  joined_geometry,  ///< The geometry of several targets is read as one surface.
};

/// The targets of any number of tasks. Both lists are in tree order.
struct TargetSet {
  Nodes members{};
  Reads reads = Reads::origin;
  Nodes left_out{};  ///< These sources are no part of a member's geometry.
};

/// A node that a task reads besides its targets.
struct Read {
  NodeId node = none;
  Reads what = Reads::frame;  ///< It is at most `frame`.
  std::uint8_t role = 0;      ///< A mode finds the node again by this number; 0 is no role.
};

/// A node whose local transform a task may change.
struct Write {
  NodeId node = none;
  bool rotation = false;
  bool translation = false;

  [[nodiscard]] bool changes() const { return rotation || translation; }
};

/// One rule on one source. Scheduling, caching, baking and warnings know a task only by what it
/// declares here.
struct Task {
  const Rule* rule = nullptr;
  NodeId source = none;
  NodeId subject = none;  ///< The rule points the axes of this node: the source or a descendant.
  /// The nearest ancestor of the source that no task moves once this one is due.
  NodeId anchor = none;
  std::uint32_t targets = none;  ///< It indexes `Plan::sets`, if the target is nodes.
  /// A miss is noted here if it follows from the scene's structure, whatever the pose.
  SolveStatus status = SolveStatus::solved;
  bool turns_instances = false;
  bool starts_from_rest = false;  ///< A task spins the source, and drops its rotation in clips.
  /// These members of the target set are never picked. They are sorted by index.
  Nodes passed_over{};
  std::span<const Read> reads{};
  const Vec3* own_vector = nullptr;  ///< If it is set, it stands in for the target's vector.
  /// These descendants are only measured, as the file has them at rest. No task waits for them.
  Nodes landmarks{};
  /// The source alone, or a limb: a connected part of the tree that holds the source, parents
  /// first. Nodes of a limb that are only carried along are listed too, and do not change.
  std::span<const Write> writes{};

  // These two are defined in `constraint.hpp`.
  [[nodiscard]] inline const Constraint& constraint() const;
  /// Says whether a second run would turn the source further.
  [[nodiscard]] inline bool compounds() const;

  /// Returns the target's point or direction for this source.
  [[nodiscard]] const Vec3& target_vector() const {
    return own_vector != nullptr ? *own_vector : rule->target.vector;
  }
  [[nodiscard]] bool is_limb() const { return writes.size() > 1; }
  [[nodiscard]] bool may_pick(NodeId target) const {
    return target != source && !std::ranges::binary_search(passed_over, target);
  }
  /// Returns the first node that is read in this role, or `none`.
  [[nodiscard]] NodeId node_in(std::uint8_t role) const;
};

using Tasks = std::span<const Task* const>;

/// Rules, bound to the nodes of one scene.
struct Plan {
  std::vector<Task> tasks;  ///< They are in file order.
  std::vector<TargetSet> sets;
  /// Each holds the tasks of one rule, and none is empty. It saves a pass over all the tasks.
  std::vector<std::span<const Task>> by_rule;

  /// Says whether any rule with a task has a property, such as `&Constraint::spins`.
  [[nodiscard]] bool has(const auto& property) const {
    return std::ranges::any_of(by_rule, [&](std::span<const Task> some) -> bool {
      return std::invoke(property, some[0].constraint());
    });
  }

  /// Returns a copy that lasts as long as the plan.
  template <class Item>
  [[nodiscard]] std::span<const Item> keep(const std::vector<Item>& items) {
    if (items.empty()) return {};
    Item* copy = std::pmr::polymorphic_allocator<Item>(arena_.get()).allocate(items.size());
    return {copy, std::uninitialized_copy(items.begin(), items.end(), copy)};
  }

 private:
  std::unique_ptr<std::pmr::memory_resource> arena_ =
      std::make_unique<std::pmr::monotonic_buffer_resource>();
};

/// Returns the place of `node` among `limb`, or the size of `limb` if it is not there.
[[nodiscard]] std::size_t place_in(std::span<const Write> limb, NodeId node);

/// Returns the world transform of the node at `place`, given that of the limb's parent and the
/// local transform of each of its nodes.
[[nodiscard]] Affine limb_world(const Scene& scene, std::span<const Write> limb,
                                const Affine& parent, std::span<const Transform> locals,
                                std::size_t place);

}  // namespace gltfaim
