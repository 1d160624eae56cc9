#include "pipeline/batch.hpp"

#include <tbb/parallel_pipeline.h>
#include <tbb/task_arena.h>

namespace gltfaim {

void run_batch(const Run& run, std::span<const SceneFile> scenes, const Shard& shard, int jobs,
               FunctionRef<void(SceneResult&&)> deliver) {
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

}  // namespace gltfaim
