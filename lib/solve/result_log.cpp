#include "solve/result_log.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace gltfaim {

ResultLog::ResultLog(const Plan& plan, Scene& scene, std::vector<Outcome>& outcomes, Log& log)
    : scene_(scene), log_(log), slots_(scene.size(), none), outcomes_(outcomes) {
  for (std::uint32_t i = 0; i < plan.tasks.size(); ++i) {
    for (const Write& write : plan.tasks[i].writes) {
      if (write.changes()) slots_[write.node] = i;
    }
  }
  outcomes_.reserve(std::min(plan.tasks.size(), scene.size()));
  for (NodeId node = 0; node < slots_.size(); ++node) {
    if (slots_[node] == none) continue;
    const Task& last =
        plan.tasks[std::exchange(slots_[node], static_cast<std::uint32_t>(outcomes_.size()))];
    outcomes_.push_back(
        {.node = node, .rule = last.rule, .rotation = scene[node].local.placement.rotation});
  }
}

void ResultLog::add_miss(const Task& task, SolveStatus status, const std::string& circumstance) {
  (*this)[task.source].is_skipped = true;
  missed_.insert(&task);
  const bool skips = task.constraint().skips_misses;
  const auto describe = [&] {
    auto [cause, remedy] = task.constraint().explain(status, task, scene_);
    if (!skips)
      remedy += remedy.empty() ? "'on-miss: skip' leaves it as it is" : "; or add 'on-miss: skip'";
    const std::string verb = fmt::format("cannot {}", task.constraint().verb());
    return task.rule->at.describe(fmt::format("{} {}{}: {}", skips ? "skipped" : verb,
                                              scene_.label(task.source), circumstance, cause),
                                  remedy);
  };
  skips ? log_.warning("skipped sources", describe)
        : log_.error("sources with no solution", describe);
}

void ResultLog::add_gap(const Task& task, const std::string& clip, double duration_s) {
  log_.warning("sources that stand still for want of a solution", [&] {
    return task.rule->at.describe(
        fmt::format("{} has no solution for {:.3g} s of the clip '{}', and stands still meanwhile",
                    scene_.label(task.source), duration_s, clip),
        task.constraint().query.surface ? "check that the surface reaches as far as it travels"
                                        : "");
  });
}

}  // namespace gltfaim
