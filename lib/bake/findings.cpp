#include "bake/findings.hpp"

#include <fmt/format.h>

namespace gltfaim {
namespace {

void refuse_shear(const Task& task, const Scene& scene, NodeId node) {
  if (!scene[node].local.is_sheared()) return;
  task.rule->at.fail(
      fmt::format("{} has a sheared matrix, and glTF animates only translation, rotation and scale",
                  scene.label(node)),
      "put it under a new parent node, and turn that");
}

void warn_of_findings(const ConstraintStack& stack, const FittedChannels& fitted,
                      const std::string& clip, Log& log) {
  const Task& task = stack.last_task();
  const Location& at = task.rule->at;
  const auto source = [&] { return stack.scene().label(task.source); };

  if (fitted.missed_s > std::min(2.0, stack.pose().span.length_s() / 2) && !stack.sets_length()) {
    log.warning("sources that stand still for want of a solution", [&] {
      return at.describe(
          fmt::format(
              "{} has no solution for {:.3g} s of the clip '{}', and stands still meanwhile",
              source(), fitted.missed_s, clip),
          task.constraint().query.surface ? "check that the surface reaches as far as it travels"
                                          : "");
    });
  }
  if (const std::optional<Jump>& jump = fitted.jump) {
    log.warning("sources that jump", [&] {
      return at.describe(fmt::format("{} jumps by {:.3g}° at {:.4g} s of the clip '{}'",
                                     stack.scene().label(jump->node), glm::degrees(jump->angle_rad),
                                     jump->time_s, clip),
                         "add 'ease: 0.5' to spread the turn over half a second");
    });
  }
  if (fitted.too_stretched_s) {
    log.warning("sources that cannot keep 'max-error'", [&] {
      return at.describe(
          fmt::format(
              "{} may stray beyond 'max-error' from {:.4g} s of the clip '{}': its ancestors "
              "are stretched too far for 32-bit keys",
              source(), *fitted.too_stretched_s, clip),
          "raise 'max-error', or scale its ancestors more evenly");
    });
  }
  if (fitted.is_unsettled) {
    log.warning("sources that a second run would change", [&] {
      return at.describe(
          fmt::format("a second run would change {} again in the clip '{}', so 'check' will fail",
                      source(), clip),
          "add 'into: \"${clip}_Aimed\"' to keep the clip that the rules start from");
    });
  }
}

}  // namespace

void record_findings(const ConstraintStack& stack, FittedChannels& fitted, const std::string& clip,
                     ResultLog& results) {
  const Task& task = stack.last_task();
  for (const auto& [missing, status] : fitted.misses) {
    if (results.has_missed(*missing)) continue;
    results.add_miss(*missing, status, fmt::format(" in the clip '{}'", clip));
  }
  if (fitted.errors.empty()) return;
  for (const auto& layer : stack.layers()) results.add_solved(layer->task());
  for (const ChannelEdit& channel : fitted.edits) refuse_shear(task, stack.scene(), channel.node);
  warn_of_findings(stack, fitted, clip, results.log());

  Outcome& source = results[task.source];
  source.is_limited |= fitted.is_limited;
  keep_worst(source.footing, fitted.footing);
  source.residual_rad = std::max(source.residual_rad, fitted.residual_rad);
  for (std::size_t place = 0; place < fitted.errors.size(); ++place) {
    const Write& write = stack.limb()[place];
    fitted.errors[place].clip = clip;
    if (write.changes()) keep_if_worst(std::move(fitted.errors[place]), results[write.node]);
  }
}

void keep_if_worst(PlaybackError error, Outcome& outcome) {
  const auto rank = [](const PlaybackError& one) {
    return std::pair(one.is_rewritten, one.angle_rad);
  };
  if (outcome.playback_error && rank(error) <= rank(*outcome.playback_error)) return;
  outcome.playback_error = std::make_unique<PlaybackError>(std::move(error));
}

}  // namespace gltfaim
