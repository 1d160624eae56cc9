#include "solve/target_sets.hpp"

#include <algorithm>

#include "core/limits.hpp"

namespace gltfaim {

std::uint32_t TargetSets::find(const Task& task, Nodes targets, Reads reads, Nodes sources) {
  // A source that cannot move any of its targets shares them, and passes over itself when it picks.
  const Nodes carried = hierarchy_.within(task.source, targets);
  const bool only_turns_itself = carried.size() == 1 && carried[0] == task.source &&
                                 reads == Reads::origin && !task.constraint().moves();
  const bool can_share = carried.empty() || reads == Reads::joined_geometry ||
                         (only_turns_itself && targets.size() > 2);
  const std::uint32_t set =
      can_share ? shared_set(targets, reads, sources) : private_set(task, targets, reads, sources);
  if (listed_members_ > limits::listed_targets) {
    task.rule->at.fail("too many sources have a long list of targets of their own",
                       "let them share one: keep targets out of the sources, and placeholders out "
                       "of a wide selector");
  }
  if (reads >= Reads::geometry) note_user(set, task, sources);
  return set;
}

std::uint32_t TargetSets::shared_set(Nodes members, Reads reads, Nodes sources) {
  // Rules whose sources lie inside a target leave out each other's too, or each would wait for the
  // other.
  const bool holds_sources =
      reads >= Reads::geometry &&
      (members.size() > 1 || !hierarchy_.within(members[0], sources).empty());
  if (members.size() == 1) members = hierarchy_.alone(members[0]);
  const auto [entry, is_new] =
      shared_.try_emplace({members.data(), members.size(), reads, holds_sources},
                          static_cast<std::uint32_t>(plan_.sets.size()));
  if (!is_new) return entry->second;
  if (members.size() > 1) return add({members.begin(), members.end()}, reads);
  plan_.sets.push_back({members, reads});
  return entry->second;
}

std::uint32_t TargetSets::private_set(const Task& task, Nodes targets, Reads reads, Nodes sources) {
  listed_members_ += hierarchy_.within(task.source, targets).size();
  std::vector<NodeId> others(targets.begin(), targets.end());
  std::erase_if(others, [&](NodeId node) { return hierarchy_.contains(task.source, node); });
  return others.size() == 1 ? shared_set(others, reads, sources) : add(others, reads);
}

std::uint32_t TargetSets::add(const std::vector<NodeId>& members, Reads reads) {
  listed_members_ += members.size();
  plan_.sets.push_back({plan_.keep(members), reads});
  return static_cast<std::uint32_t>(plan_.sets.size() - 1);
}

void TargetSets::note_user(std::uint32_t set, const Task& task, Nodes sources) {
  const TargetSet& targets = plan_.sets[set];
  Users& users = users_[set];
  if (targets.reads == Reads::joined_geometry) users.task_sources.push_back(task.source);
  if (std::exchange(users.last_rule, task.rule) == task.rule) return;

  // Only sources below a member matter, so go by whichever list is the shorter.
  const auto add_sources = [&](Nodes nodes) {
    users.rule_sources.insert(users.rule_sources.end(), nodes.begin(), nodes.end());
  };
  if (sources.size() < targets.members.size()) return add_sources(sources);
  for (const NodeId top : hierarchy_.outermost(targets.members)) {
    add_sources(hierarchy_.within(top, sources));
  }
}

void TargetSets::finish() {
  for (auto& [index, users] : users_) {
    TargetSet& set = plan_.sets[index];
    hierarchy_.sort(users.rule_sources);
    set.left_out = plan_.keep(users.rule_sources);
    if (set.reads != Reads::joined_geometry) continue;

    hierarchy_.sort(users.task_sources);
    std::vector<NodeId> carried;
    for (const NodeId source : hierarchy_.outermost(users.task_sources)) {
      std::ranges::copy(hierarchy_.within(source, set.members), std::back_inserter(carried));
    }
    std::vector<NodeId> ground(set.members.begin(), set.members.end());
    std::erase_if(ground, [&](NodeId node) { return hierarchy_.is_listed(carried, node); });
    set.members = plan_.keep(hierarchy_.outermost(ground));
  }
}

}  // namespace gltfaim
