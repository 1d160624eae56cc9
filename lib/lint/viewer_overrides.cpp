#include "lint/viewer_overrides.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "core/text.hpp"

namespace gltfaim {
namespace {

// No rule needs the JSON that is read here, so a value of the wrong type counts as absent.

std::vector<Json> elements_if_any(const Json& json) {
  return json.is_array() ? json.elements() : std::vector<Json>();
}

std::uint32_t index_below(std::size_t count, std::string_view text) {
  const double index = parse_number(text).value_or(-1);
  return index >= 0 && index < static_cast<double>(count) ? static_cast<std::uint32_t>(index)
                                                          : none;
}

/// Returns the constant of a graph node's input or setting.
Json constant_of(const Json& socket) {
  const std::vector<Json> parts = elements_if_any(socket.find("value"));
  return parts.empty() ? Json() : parts.front();
}

/// Holds, for each node, what a behaviour graph sets of it.
using GraphWrites = std::map<NodeId, Write>;

/// Notes a pointer such as "/nodes/3/rotation", or "/nodes/{id}/rotation" with a constant `id`.
void note_pointer(const Json& step, std::size_t node_count, GraphWrites& writes) {
  const Json pointer = constant_of(step.find("configuration").find("pointer"));
  if (!pointer.is_string()) return;
  const std::string text = pointer.string();
  const std::vector<std::string_view> parts = split(text, '/');
  if (parts.size() != 4 || parts[1] != "nodes") return;
  std::string_view index = parts[2];
  if (index.size() > 2 && (index.front() == '{' || index.front() == '[')) {
    index = constant_of(step.find("values").find(index.substr(1, index.size() - 2))).raw();
    // A reference is itself a pointer, in quotes.
    if (index.starts_with('"'))
      index = index.substr(0, index.size() - 1).substr(index.rfind('/') + 1);
  }
  const NodeId node = index_below(node_count, index);
  if (node == none) return;
  writes[node].rotation |= parts[3] == "rotation" || parts[3] == "matrix";
  writes[node].translation |= parts[3] == "translation" || parts[3] == "matrix";
}

GraphWrites read_graph_writes(const Scene& scene) {
  GraphWrites writes;
  const Json extension = scene.document()["extensions"].find("KHR_interactivity");
  for (const Json& graph : elements_if_any(extension.find("graphs"))) {
    std::vector<bool> sets;
    for (const Json& declaration : elements_if_any(graph.find("declarations"))) {
      const Json op = declaration.find("op");
      sets.push_back(op.spells("pointer/set") || op.spells("pointer/interpolate"));
    }
    for (const Json& step : elements_if_any(graph.find("nodes"))) {
      const std::uint32_t op = index_below(sets.size(), step.find("declaration").raw());
      if (op != none && sets[op]) note_pointer(step, scene.size(), writes);
    }
  }
  return writes;
}

void warn_of_graph(const Task& task, const Write& write, const GraphWrites& graph,
                   const Scene& scene, Log& log) {
  const auto found = graph.find(write.node);
  if (found == graph.end()) return;
  const bool turns = write.rotation && found->second.rotation;
  if (!turns && !(write.translation && found->second.translation)) return;
  log.warning("nodes that a behaviour graph sets", [&] {
    return task.rule->at.describe(
        fmt::format(
            "the behaviour graph (KHR_interactivity) sets the {} of {}, so viewers that run "
            "it will override this rule",
            turns ? "rotation" : "translation", scene.label(write.node)),
        "apply the rule to a parent or a child of that node, or change the graph");
  });
}

void warn_of_node_constraint(const Task& task, NodeId node, const Scene& scene, Log& log) {
  const Json constraint =
      scene.document().json_of(node).find("extensions").find("VRMC_node_constraint");
  if (!constraint) return;
  log.warning("nodes with a VRM constraint", [&] {
    return task.rule->at.describe(
        fmt::format("{} has a VRMC_node_constraint, so VRM viewers will turn it by that constraint "
                    "instead of this rule",
                    scene.label(node)),
        "apply the rule to the constraint's source, or remove the constraint");
  });
}

/// Returns the outermost of the nodes that a scene lists as roots though they have a parent.
std::vector<NodeId> roots_with_parents(const Scene& scene) {
  std::vector<NodeId> found;
  for (const Json& one : elements_if_any(scene.document()["scenes"])) {
    for (const Json& root : elements_if_any(one.find("nodes"))) {
      const NodeId node = index_below(scene.size(), root.raw());
      // The root of a whole model takes over the roots, and their list is rewritten.
      if (node != none && scene[node].parent != none &&
          scene.document().json_of(scene[node].parent))
        found.push_back(node);
    }
  }
  scene.hierarchy().sort(found);
  return scene.hierarchy().outermost(found);
}

void warn_of_roots_with_parents(const Plan& plan, const Scene& scene, Log& log) {
  std::vector<NodeId> doubled = roots_with_parents(scene);
  if (doubled.empty()) return;
  const Hierarchy& hierarchy = scene.hierarchy();
  std::vector<bool> is_warned(doubled.size());
  const auto check = [&](const Task& task, NodeId node) {
    const auto rank_of = [&](NodeId one) { return hierarchy.rank(one); };
    const auto after = std::ranges::upper_bound(doubled, hierarchy.rank(node), {}, rank_of);
    if (after == doubled.begin() || !hierarchy.contains(after[-1], node)) return;
    const auto place = static_cast<std::size_t>(after - doubled.begin()) - 1;
    if (is_warned[place]) return;
    is_warned[place] = true;
    log.warning("nodes that are both children and roots", [&] {
      return task.rule->at.describe(
          fmt::format("{} is both a child of {} and a root of a scene; the rule takes it as the "
                      "child, but viewers may show it as the root, or twice",
                      scene.label(doubled[place]), scene.label(scene[doubled[place]].parent)),
          "take it out of the scene's 'nodes' or its parent's 'children'");
    });
  };
  std::vector<bool> is_checked(plan.sets.size());
  for (const Task& task : plan.tasks) {
    check(task, task.source);
    for (const Read& read : task.reads) check(task, read.node);
    if (task.targets == none || is_checked[task.targets]) continue;
    is_checked[task.targets] = true;
    for (const NodeId member : plan.sets[task.targets].members) check(task, member);
  }
}

}  // namespace

void warn_of_viewer_overrides(const Plan& plan, const Scene& scene, Log& log) {
  if (plan.tasks.empty()) return;
  warn_of_roots_with_parents(plan, scene, log);

  const auto uses = [&](std::string_view extension) {
    return std::ranges::any_of(elements_if_any(scene.document()["extensionsUsed"]),
                               [&](const Json& name) { return name.spells(extension); });
  };
  const bool has_constraints = uses("VRMC_node_constraint");
  const GraphWrites graph = uses("KHR_interactivity") ? read_graph_writes(scene) : GraphWrites();
  if (!has_constraints && graph.empty()) return;
  for (const Task& task : plan.tasks) {
    if (task.status != SolveStatus::solved || task.turns_instances) continue;
    for (const Write& write : task.writes) {
      if (has_constraints && write.rotation) warn_of_node_constraint(task, write.node, scene, log);
      warn_of_graph(task, write, graph, scene, log);
    }
  }
}

}  // namespace gltfaim
