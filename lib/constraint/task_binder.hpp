#pragma once

#include "constraint/task.hpp"
#include "rules/matcher.hpp"

namespace gltfaim {

/// With this a mode finds the nodes that its own keys name, and declares what a task reads and
/// writes. The task's source and targets are declared already.
class TaskBinder {
 public:
  virtual ~TaskBinder() = default;

  [[nodiscard]] virtual Scene& scene() const = 0;
  /// The sources of the task's rule, in tree order.
  [[nodiscard]] virtual Nodes sources() const = 0;

  /// Fills in placeholders for the task's source. The list is empty once an error has been logged.
  [[nodiscard]] virtual Nodes find(const Selector& selector, Leniency leniency) = 0;
  /// Logs an error that names `key`, and returns `none`, unless exactly one node matches.
  [[nodiscard]] virtual NodeId find_one(const Selector& selector, std::string_view key) = 0;
  virtual void refuse(const Location& at, FunctionRef<std::string()> message,
                      const std::string& hint) = 0;

  /// A task that would carry the origin or frame that it reads becomes a miss.
  virtual void read(const Read& read) = 0;
  /// Takes descendants of the source, in tree order.
  virtual void set_landmarks(Nodes nodes) = 0;
  /// Adds a node to the task's limb, or says anew what is written of one that it holds.
  /// The nodes that connect the limb are added without being asked for.
  virtual void write(const Write& write) = 0;
  /// Makes one task of all the rule's sources whose limbs have the same top. They must read the
  /// same nodes, and the first of them stands for all.
  virtual void join_limbs() = 0;
};

}  // namespace gltfaim
