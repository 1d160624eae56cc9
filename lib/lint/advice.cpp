#include "lint/advice.hpp"

#include <fmt/format.h>

#include "lint/parted_roots.hpp"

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

void warn_of_poor_footing(const Task& task, const Footing& footing, const Scene& scene, Log& log) {
  const std::optional<SurfaceQuery>& surface = task.constraint().query.surface;
  if (!surface || !surface->reads_heights) return;
  // A foot that touches may still be off by the rounding of the fit.
  if (surface->max_gap && footing.gap > *surface->max_gap + 1e-6) {
    log.warning("props with a foot off the ground", [&] {
      return task.rule->at.describe(
          fmt::format("a foot of {} ends {:.3g} above or below the ground, and 'max-gap' is {}",
                      scene.label(task.source), footing.gap, *surface->max_gap),
          "move it to more even ground, or raise 'max-gap'");
    });
  }
  if (footing.tilt_rad <= pi / 4 + 1e-6) return;
  log.warning("props that tilt by over 45°", [&] {
    return task.rule->at.describe(
        fmt::format("{} tilts by {:.3g}° to stand on its feet", scene.label(task.source),
                    glm::degrees(footing.tilt_rad)),
        "move it off the steep ground or the edge, or add 'max-tilt'");
  });
}

}  // namespace

void give_advice(const Plan& plan, SceneCache& cache, ResultLog& results, Log& log) {
  warn_of_parted_roots(plan, cache.scene(), results, log);
  for (const Task& task : plan.tasks) {
    if (results.has_missed(task)) continue;
    const Outcome& outcome = results[task.source];
    if (cache.scene()[task.subject].camera != none && outcome.rule == task.rule) {
      warn_if_distorted(task, task.subject, cache, log);
    }
    if (outcome.footing) warn_of_poor_footing(task, *outcome.footing, cache.scene(), log);
    task.constraint().advise(task, outcome.is_changed(), cache, log);
  }
}

}  // namespace gltfaim
