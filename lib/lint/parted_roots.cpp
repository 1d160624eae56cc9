#include "lint/parted_roots.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace gltfaim {
namespace {

bool turns_all_roots_alike(const Rule& rule) {
  return rule.target.kind == Target::Kind::direction && rule.source.text == "/*";
}

}  // namespace

void warn_of_parted_roots(const Plan& plan, const Scene& scene, ResultLog& results, Log& log) {
  const auto has_mesh = [&](NodeId node) { return scene[node].mesh != none; };
  for (const std::span<const Task> tasks : plan.by_rule) {
    const Rule& rule = *tasks[0].rule;
    if (!turns_all_roots_alike(rule)) continue;
    std::size_t parts = 0;
    bool is_changed = false;
    for (const Task& task : tasks) {
      if (std::ranges::none_of(scene.hierarchy().subtree(task.source), has_mesh)) continue;
      ++parts;
      is_changed |= results[task.source].is_changed();
    }
    if (parts < 2 || !is_changed) continue;
    log.warning("models that come apart", [&] {
      return rule.source.at.describe(
          fmt::format(
              "the model comes apart, since each of its {} roots with meshes turns by itself",
              parts),
          "write 'source: {model: true}' to turn it as one, or name the nodes to turn each");
    });
  }
}

}  // namespace gltfaim
