#pragma once

#include <unordered_map>

#include "constraint/constraint.hpp"

namespace gltfaim {

/// Gives tasks with the same targets one `TargetSet`, so that it is ordered and measured once.
class TargetSets {
 public:
  TargetSets(const Hierarchy& hierarchy, Plan& plan) : hierarchy_(hierarchy), plan_(plan) {}

  /// Returns the set for a task whose rule has these `sources`. Equal `targets` are told by their
  /// address. They must not all be in the subtree of the task's source.
  [[nodiscard]] std::uint32_t find(const Task& task, Nodes targets, Reads reads, Nodes sources);
  /// Takes the sources out of the geometry, once all tasks are known.
  void finish();

 private:
  struct Key {
    const NodeId* members;
    std::size_t count;
    Reads reads;
    bool holds_sources;
    bool operator==(const Key&) const = default;
  };
  struct Hash {
    std::size_t operator()(const Key& key) const { return std::hash<const void*>()(key.members); }
  };
  struct Users {
    const Rule* last_rule = nullptr;
    std::vector<NodeId> rule_sources{};
    std::vector<NodeId> task_sources{};
  };

  [[nodiscard]] std::uint32_t shared_set(Nodes members, Reads reads, Nodes sources);
  [[nodiscard]] std::uint32_t private_set(const Task& task, Nodes targets, Reads reads,
                                          Nodes sources);
  [[nodiscard]] std::uint32_t add(const std::vector<NodeId>& members, Reads reads);
  void note_user(std::uint32_t set, const Task& task, Nodes sources);

  const Hierarchy& hierarchy_;
  Plan& plan_;
  std::unordered_map<Key, std::uint32_t, Hash> shared_;
  std::unordered_map<std::uint32_t, Users> users_;
  std::uint64_t listed_members_ = 0;
};

}  // namespace gltfaim
