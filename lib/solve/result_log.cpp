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
  if (status == SolveStatus::zero_scale && task.constraint().bakes() && !task.turns_instances) {
    hidden_.try_emplace(&task, circumstance);
  } else {
    log_miss(task, status, circumstance);
  }
}

void ResultLog::finish() {
  for (const auto& [task, circumstance] : hidden_) {
    if (solved_.contains(task) || has_missed(*task)) continue;
    log_miss(*task, SolveStatus::zero_scale, circumstance);
  }
}

void ResultLog::log_miss(const Task& task, SolveStatus status, const std::string& circumstance) {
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

}  // namespace gltfaim
