#include "lint/advice.hpp"

#include <fmt/format.h>

namespace gltfaim {
namespace {

void warn_if_distorted(const Task& task, NodeId camera, SceneCache& cache, Log& log) {
  const NodeId parent = cache.scene()[camera].parent;
  cache.rest().freeze(parent);
  const Mat3 to_world = cache.rest().world(parent).linear;
  const bool is_mirrored = handedness(to_world) < 0;
  if (!is_mirrored && distortion(to_world) < 1 + 1e-4) return;
  log.warning("cameras under a stretch or a mirror", [&] {
    const char* state = is_mirrored ? "mirrored" : "stretched";
    return task.rule->at.describe(
        fmt::format("the camera {} has a {} ancestor, and viewers differ on {} cameras",
                    cache.scene().label(camera), state, state),
        "its axes are aimed exactly; give its ancestors a uniform, positive scale to be safe");
  });
}

}  // namespace

void give_advice(const Plan& plan, SceneCache& cache, ResultLog& results, Log& log) {
  for (const Task& task : plan.tasks) {
    if (results.has_missed(task)) continue;
    const Outcome& outcome = results[task.source];
    if (cache.scene()[task.subject].camera != none && outcome.rule == task.rule) {
      warn_if_distorted(task, task.subject, cache, log);
    }
    task.constraint().advise(task, outcome.is_changed(), cache, log);
  }
}

}  // namespace gltfaim
