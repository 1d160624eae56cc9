#include "pipeline/batch.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "core/parallel.hpp"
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

  if (shard.index >= scenes.size()) return;
  // Faults in the rules would only be repeated by each scene.
  const bool is_refused = scenes.size() > 1 && run.rules.log().error_count() > 0;
  const std::size_t count = (scenes.size() - shard.index - 1) / shard.count + 1;
  parallel_in_order(count, jobs, [&](std::size_t i) -> std::function<void()> {
    const SceneFile& scene = scenes[shard.index + i * shard.count];
    SceneResult result = is_refused ? refused(run, scene, {}) : run_scene(run, scene, paths);
    return [deliver, result = std::move(result)]() mutable { deliver(std::move(result)); };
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
