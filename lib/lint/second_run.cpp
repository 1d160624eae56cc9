#include "lint/second_run.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/parallel.hpp"
#include "solve/node_replay.hpp"

namespace gltfaim {
namespace {

/// Says why a node may not be right once it has been solved.
enum class Doubt : std::uint8_t { none, several_rules, new_surface, changed_parts };

/// After a move along a normal, another face or another target may be nearer.
bool may_find_new_surface(const Constraint& rule) {
  const std::optional<SurfaceQuery>& surface = rule.query.surface;
  return surface && surface->contact && surface->normal.kind != Normal::Kind::below &&
         !surface->reads_heights;
}

std::vector<Doubt> find_doubts(const Solution& solution, const Plan& plan, const Scene& scene) {
  std::vector<bool> has_changed_parts(scene.size());
  for (const NodeEdit& edit : solution.edits.nodes) {
    for (NodeId node = scene[edit.node].parent; node != none && !has_changed_parts[node];
         node = scene[node].parent) {
      has_changed_parts[node] = true;
    }
  }
  std::vector<Doubt> doubts(scene.size());
  std::vector<bool> has_task(scene.size());
  for (const Task& task : plan.tasks) {
    const Constraint& rule = task.constraint();
    Doubt doubt = has_task[task.source] ? Doubt::several_rules : Doubt::none;
    if (may_find_new_surface(rule)) doubt = Doubt::new_surface;
    if (has_changed_parts[task.source] && rule.reads_own_parts(task)) doubt = Doubt::changed_parts;
    has_task[task.source] = true;
    doubts[task.source] = std::max(doubts[task.source], doubt);
  }
  return doubts;
}

const char* remedy_for(Doubt doubt) {
  if (doubt == Doubt::new_surface) {
    return "after the move another face is nearer; try 'target-normal: below', or a smaller 'gap'";
  }
  return doubt == Doubt::several_rules
             ? "its rules undo each other; give the first a 'rest', and all the same 'pivot'"
             : "other rules turn the parts that its eye or pivot is taken from; give an [x, y, z]";
}

void replay_all(const RestStacks& stacks, std::span<const Doubt> doubts, SceneCache& cache,
                Log& log) {
  std::vector<Tasks> order;
  for (const auto& [node, tasks] : stacks) {
    if (std::ranges::none_of(tasks, &Task::compounds)) order.emplace_back(tasks);
  }
  std::ranges::sort(order, {}, [](Tasks tasks) { return tasks[0]; });

  constexpr std::size_t stacks_per_batch = 2048;
  for (std::span<const Tasks> rest = order; !rest.empty();) {
    const std::span<const Tasks> batch = rest.first(std::min(stacks_per_batch, rest.size()));
    rest = rest.subspan(batch.size());
    std::vector<NodeReplay> replays;
    for (const Tasks tasks : batch) replays.emplace_back(tasks, cache);
    std::vector<char> changes(batch.size());
    parallel_for(batch.size(), 64, [&](std::size_t i) {
      const Placement result = cache.rest().local(batch[i][0]->source).placement;
      const bool is_kept =
          replays[i].are_alike(replays[i].result_of(result), result) ||
          (NodeReplay::has_several_pivots(batch[i]) && replays[i].origin_for(result));
      changes[i] = static_cast<char>(!is_kept);
    });
    for (std::size_t i = 0; i < batch.size(); ++i) {
      if (changes[i] == 0) continue;
      const Task& task = *batch[i].back();
      log.warning("sources that a second run would change", [&] {
        return task.rule->at.describe(
            fmt::format("a second run would change {} again, so 'check' will fail",
                        cache.scene().label(task.source)),
            remedy_for(doubts[task.source]));
      });
    }
  }
}

}  // namespace

void warn_of_second_run(const Solution& solution, SceneCache& cache, Log& log) {
  if (solution.edits.nodes.empty()) return;
  const Plan& plan = cache.plan();
  const std::vector<Doubt> doubts = find_doubts(solution, plan, cache.scene());
  if (std::ranges::max(doubts) == Doubt::none) return;
  const auto is_edited = [&](NodeId node) {
    return std::ranges::binary_search(solution.edits.nodes, node, {}, &NodeEdit::node);
  };
  const auto reads_same_input = [&](NodeId node) {
    return doubts[node] != Doubt::none && doubts[node] != Doubt::changed_parts && is_edited(node);
  };
  replay_all(rest_stacks(plan, reads_same_input), doubts, cache, log);

  const RestStacks others =
      rest_stacks(plan, [&](NodeId node) { return doubts[node] == Doubt::changed_parts; });
  if (others.empty()) return;
  SceneCache again(plan, cache.scene(), cache.rest());
  for (const NodeEdit& edit : solution.edits.nodes) again.input().place(edit.node, edit.placement);
  cache.rest().set_input(cache.rest());
  replay_all(others, doubts, again, log);
}

}  // namespace gltfaim
