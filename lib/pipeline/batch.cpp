#include "pipeline/batch.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>
#include <tbb/parallel_pipeline.h>
#include <tbb/task_arena.h>

#include "rules/file_filter.hpp"

namespace gltfaim {

void run_batch(const Run& run, std::span<const SceneFile> scenes,
               FunctionRef<void(SceneResult&&)> deliver) {
  const Shard& shard = run.batch.shard;
  const int jobs = run.batch.jobs;
  OutputPaths paths(scenes, run.options);
  if (scenes.size() == 1 && shard.index == 0 && jobs == 0) {
    return deliver(run_scene(run, scenes[0], paths));  // A small one then starts no thread at all.
  }

  std::size_t next = shard.index;
  const auto take = [&](tbb::flow_control& control) {
    if (next >= scenes.size()) control.stop();
    return std::exchange(next, next + shard.count);
  };
  // Faults in the rules would only be repeated by each scene.
  const bool is_refused = scenes.size() > 1 && run.rules.log().error_count() > 0;
  const auto work = [&](std::size_t index) {
    return is_refused ? refused(run, scenes[index], {}) : run_scene(run, scenes[index], paths);
  };

  const int cores = tbb::this_task_arena::max_concurrency();
  const int threads = jobs == 0 ? cores : std::min(jobs, cores);
  // Results may queue up behind a slow scene, so that the other threads are not kept waiting.
  const auto most_in_flight = static_cast<std::size_t>(threads) * 64;
  tbb::task_arena(threads).execute([&] {
    using enum tbb::filter_mode;
    tbb::parallel_pipeline(most_in_flight,
                           tbb::make_filter<void, std::size_t>(serial_in_order, take) &
                               tbb::make_filter<std::size_t, SceneResult>(parallel, work) &
                               tbb::make_filter<SceneResult, void>(serial_in_order, deliver));
  });
}

void warn_of_unused_rules(const RuleSet& rules, std::span<const SceneFile> scenes, Log& log) {
  std::map<FileFilter, bool> is_used;
  for (const Rule& rule : rules.rules()) {
    if (rule.settings == nullptr) continue;
    const FileFilter& files = rule.settings->files;
    const auto matches = [&](const SceneFile& scene) { return files.matches(scene.input); };
    const auto [known, is_new] = is_used.try_emplace(files);
    if (is_new) known->second = std::ranges::any_of(scenes, matches);
    if (known->second) continue;
    log.warning("rules whose 'files' matches no scene", [&] {
      return rule.at.describe(
          fmt::format("this rule does nothing, since its 'files' matches {}",
                      scenes.size() == 1 ? "no scene of the run"
                                         : fmt::format("none of the {} scenes", scenes.size())),
          fmt::format("a glob must match the end of a scene's path, such as '{}'",
                      scenes[0].input.native()));
    });
  }
}

}  // namespace gltfaim
