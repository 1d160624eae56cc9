#include "solve/schedule.hpp"

#include <algorithm>
#include <map>
#include <numeric>

#include <fmt/format.h>

#include "core/limits.hpp"

namespace gltfaim {
namespace {

/// A vertex is a task, or a target set, numbered after the tasks. With sets as vertices of their
/// own, n sources that pick among m targets take n + m edges.
using Vertex = std::uint32_t;

class Dependencies {
 public:
  Dependencies(const Plan& plan, Scene& scene)
      : plan_(plan), scene_(scene), hierarchy_(scene.hierarchy()), last_(scene.size()) {
    previous_.reserve(plan.tasks.size());
    for (Vertex vertex = 0; vertex < plan.tasks.size(); ++vertex) note_writes(vertex);
    for (const NodeId node : hierarchy_.order()) {
      Last& last = last_[node];
      const Vertex above = last_to_move_frame(scene[node].parent);
      // The last task on the parent is no earlier than one whose limb holds both nodes.
      const auto is_decisive = [&](Vertex task) {
        return task != none && plan.tasks[task].writes[0].node == node;
      };
      last.to_move_frame = is_decisive(last.on_node) ? last.on_node : above;
      if (!is_decisive(last.to_move_origin)) last.to_move_origin = above;
    }
  }

  /// Appends the vertices that must come before `vertex`. Some may be `none`.
  void add_needs(Vertex vertex, std::vector<Vertex>& needs) {
    const auto task_count = static_cast<Vertex>(plan_.tasks.size());
    if (vertex >= task_count) return add_needs(plan_.sets[vertex - task_count], needs);

    const Task& task = plan_.tasks[vertex];
    const Vertex previous = previous_[vertex];
    needs.push_back(previous != none ? previous : last_to_move_frame(task.anchor));
    for (auto [other, end] = also_previous_.equal_range(vertex); other != end; ++other) {
      needs.push_back(other->second);
    }
    if (task.status != SolveStatus::solved) return;
    if (task.targets != none) needs.push_back(task_count + task.targets);
    for (const Read& read : task.reads) needs.push_back(last_to_move(read.node, read.what));
  }

 private:
  /// Of the tasks that do something to a node, each is the one that comes after all the others.
  struct Last {
    Vertex on_node = none;
    Vertex to_move_frame = none;
    Vertex to_move_origin = none;
  };

  /// Tasks on one node, or on limbs that share a node, keep the order of the file.
  void note_writes(Vertex vertex) {
    const Task& task = plan_.tasks[vertex];
    const NodeId top = task.writes[0].node;
    previous_.push_back(last_[top].on_node);
    for (NodeId node = scene_[top].parent; node != task.anchor; node = scene_[node].parent) {
      also_previous_.emplace(vertex, last_[node].on_node);
    }
    for (const Write& write : task.writes) {
      Last& last = last_[write.node];
      if (write.node != top) also_previous_.emplace(vertex, last.on_node);
      last.on_node = vertex;
      if (write.translation || write.node != top) last.to_move_origin = vertex;
    }
  }

  [[nodiscard]] Vertex last_to_move_frame(NodeId node) const {
    return node == none ? none : last_[node].to_move_frame;
  }

  [[nodiscard]] Vertex last_to_move(NodeId node, Reads what) const {
    if (what == Reads::input) return none;
    if (what == Reads::local) return last_[node].on_node;
    return what == Reads::origin ? last_[node].to_move_origin : last_[node].to_move_frame;
  }

  void add_needs(const TargetSet& set, std::vector<Vertex>& needs) {
    for (const NodeId member : set.members) {
      needs.push_back(last_to_move(member, set.reads));
      if (set.reads >= Reads::geometry) add_geometry_needs(member, set.left_out, needs);
    }
  }

  void add_geometry_needs(NodeId top, Nodes left_out, std::vector<Vertex>& needs) {
    const Nodes subtree = hierarchy_.subtree(top);
    for (std::size_t i = 0; i < subtree.size(); ++i) {
      const NodeId node = subtree[i];
      if (++walked_ > limits::placed_meshes) return;  // Reading it will be refused.
      if (i > 0 && hierarchy_.is_listed(left_out, node)) {
        i += hierarchy_.subtree(node).size() - 1;
      } else if (scene_[node].skin != none) {
        for (const NodeId joint : scene_.joints(scene_[node].skin)) {
          needs.push_back(last_[joint].to_move_frame);
        }
      } else if (scene_[node].mesh != none) {
        needs.push_back(last_[node].to_move_frame);
      }
    }
  }

  const Plan& plan_;
  Scene& scene_;
  const Hierarchy& hierarchy_;
  std::vector<Last> last_;
  std::vector<Vertex> previous_;  // For each task, it is the one before on the top of its limb.
  std::multimap<Vertex, Vertex> also_previous_;
  std::uint64_t walked_ = 0;
};

struct Visit {
  Vertex vertex;
  std::size_t needs_begin;
  std::uint32_t level = 0;
};

[[noreturn]] void fail_on_cycle(std::span<const Visit> path, Vertex again, const Plan& plan,
                                const Scene& scene) {
  std::vector<const Task*> cycle;
  for (auto visit = std::ranges::find(path, again, &Visit::vertex); visit != path.end(); ++visit) {
    if (visit->vertex < plan.tasks.size()) cycle.push_back(&plan.tasks[visit->vertex]);
  }
  constexpr std::size_t most_links = 12;
  std::string chain;
  for (const Task* task : std::span(cycle).first(std::min(cycle.size(), most_links))) {
    chain += fmt::format("{} ({}) waits for ", scene.label(task->source), task->rule->label());
  }
  if (cycle.size() > most_links) {
    chain += fmt::format("{} more, the last of which waits for ", cycle.size() - most_links);
  }
  cycle[0]->rule->at.fail("the rules form a cycle: " + chain + scene.label(cycle[0]->source),
                          "each turn moves the next one's source or target; take one of the rules "
                          "out, or aim it at an origin or a {point: ...}");
}

/// Returns for each vertex the most tasks on a chain that ends with it. The search keeps its own
/// stack.
std::vector<std::uint32_t> find_levels(const Plan& plan, Scene& scene) {
  constexpr std::uint32_t unseen = none;
  constexpr std::uint32_t on_path = none - 1;
  Dependencies dependencies(plan, scene);
  std::vector<std::uint32_t> levels(plan.tasks.size() + plan.sets.size(), unseen);
  std::vector<Visit> path;
  std::vector<Vertex> needs;
  const auto enter = [&](Vertex vertex) {
    levels[vertex] = on_path;
    path.push_back({vertex, needs.size()});
    dependencies.add_needs(vertex, needs);
  };

  for (Vertex first = 0; first < plan.tasks.size(); ++first) {
    if (levels[first] == unseen) enter(first);
    while (!path.empty()) {
      Visit& visit = path.back();
      if (needs.size() == visit.needs_begin) {
        levels[visit.vertex] = visit.level + (visit.vertex < plan.tasks.size() ? 1 : 0);
        path.pop_back();
      } else if (const Vertex need = needs.back(); need != none && levels[need] == unseen) {
        enter(need);
      } else {
        if (need != none && levels[need] == on_path) fail_on_cycle(path, need, plan, scene);
        if (need != none) visit.level = std::max(visit.level, levels[need]);
        needs.pop_back();
      }
    }
  }
  levels.resize(plan.tasks.size());
  return levels;
}

}  // namespace

Schedule::Schedule(const Plan& plan, Scene& scene) : tasks_(plan.tasks.size()) {
  if (plan.tasks.empty()) return;
  const std::vector<std::uint32_t> levels = find_levels(plan, scene);

  // This is a counting sort: each entry starts as its level's beginning, and ends up as its end.
  level_ends_.resize(std::ranges::max(levels));
  for (const std::uint32_t level : levels) ++level_ends_[level - 1];
  std::exclusive_scan(level_ends_.begin(), level_ends_.end(), level_ends_.begin(), std::size_t{0});
  for (std::size_t i = 0; i < levels.size(); ++i)
    tasks_[level_ends_[levels[i] - 1]++] = &plan.tasks[i];
}

bool Schedule::share_level(std::size_t first, std::size_t second) const {
  return std::ranges::upper_bound(level_ends_, first) ==
         std::ranges::upper_bound(level_ends_, second);
}

void Schedule::for_each_batch(std::size_t most, FunctionRef<void(Tasks)> solve) const {
  std::size_t begin = 0;
  for (const std::size_t end : level_ends_) {
    while (begin < end) {
      const Tasks batch = tasks().subspan(begin, std::min(most, end - begin));
      solve(batch);
      begin += batch.size();
    }
  }
}

}  // namespace gltfaim
