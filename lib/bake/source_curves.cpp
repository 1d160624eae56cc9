#include "bake/source_curves.hpp"

#include <algorithm>
#include <list>
#include <map>

#include "math/rotation.hpp"

namespace gltfaim {
namespace {

constexpr std::size_t curve_steps = 750;
constexpr std::size_t most_curves = 5;

double curve_time(const TimeSpan& span, std::size_t step) {
  return std::lerp(span.start_s, span.end_s, static_cast<double>(step) / curve_steps);
}

/// Returns the last task of each source that changes most.
std::vector<const Task*> tasks_to_measure(const EditedClip& clip, const Solution& solution) {
  std::map<NodeId, const Task*> last;
  for (const Task& task : clip.plan().tasks) {
    if (!task.turns_instances && clip.shows(task)) last[task.source] = &task;
  }
  std::vector<std::pair<double, const Task*>> ranked;
  for (const Outcome& outcome : solution.outcomes) {
    if (!last.contains(outcome.node)) continue;
    const double baked_rad = outcome.is_rewritten() ? outcome.playback_error->angle_rad : 0;
    ranked.emplace_back(-std::max(baked_rad, outcome.turned_rad), last[outcome.node]);
  }
  std::ranges::sort(ranked);
  ranked.resize(std::min(ranked.size(), most_curves));
  std::vector<const Task*> tasks;
  tasks.reserve(ranked.size());
  for (const auto& [change, task] : ranked) tasks.push_back(task);
  return tasks;
}

std::vector<Affine> play_node(NodeId node, ClipTracks& tracks, const TimeSpan& span) {
  AnimatedPose pose(tracks);
  pose.watch_frame(node);
  std::vector<Affine> worlds;
  for (std::size_t step = 0; step <= curve_steps; ++step) {
    pose.seek(curve_time(span, step));
    worlds.push_back(pose.world(node));
  }
  return worlds;
}

SourceCurves::Side measure_side(std::span<const Affine> worlds,
                                std::span<const std::optional<AimGuide>> guides, bool about_hinge,
                                const TimeSpan& span) {
  const double step_s = (span.end_s - span.start_s) / curve_steps;
  const auto rotation = [&](std::size_t step) {
    return decompose(worlds[step]).placement.rotation;
  };
  SourceCurves::Side side;
  for (std::size_t step = 0; step <= curve_steps; ++step) {
    const std::optional<AimGuide>& guide = guides[step];
    const double error_rad = !guide        ? std::nan("")
                             : about_hinge ? guide->error_about_hinge(worlds[step])
                                           : guide->error(worlds[step]);
    side.errors_deg.push_back(glm::degrees(error_rad));
    const std::size_t from = std::min(step, curve_steps - 1);
    const double turn_deg = glm::degrees(angle_between(rotation(from), rotation(from + 1)));
    side.speeds_deg_per_s.push_back(step_s > 0 ? turn_deg / step_s : 0);
  }
  return side;
}

SourceCurves measure_source(const Task& task, EditedClip& clip) {
  const TimeSpan span = clip.span();
  const std::vector<Affine> before = play_node(task.source, clip.before(), span);
  const std::vector<Affine> after = play_node(task.source, clip.after(), span);
  std::list<GuidePlayer> players;  // The last rule comes first.
  for (const Task& other : clip.plan().tasks) {
    if (other.source == task.source && !other.turns_instances && clip.shows(other)) {
      players.emplace_front(other, clip);
    }
  }
  std::vector<std::optional<AimGuide>> guides;
  std::size_t meetings = 0;
  for (std::size_t step = 0; step <= curve_steps; ++step) {
    std::optional<AimGuide>& guide = guides.emplace_back();
    for (auto player = players.begin(); !guide && player != players.end(); ++player) {
      guide = player->at(curve_time(span, step));
    }
    if (guide && guide->error(after[step]) <= on_target_rad) ++meetings;
  }
  // A barrel on a turret does reach its target, so the whole angle is its measure.
  const bool about_hinge = meetings < curve_steps / 2;
  return {task.source, measure_side(before, guides, about_hinge, span),
          measure_side(after, guides, about_hinge, span)};
}

}  // namespace

std::vector<SourceCurves> measure_sources(EditedClip& clip, const Solution& solution) {
  std::vector<SourceCurves> curves;
  for (const Task* task : tasks_to_measure(clip, solution))
    curves.push_back(measure_source(*task, clip));
  return curves;
}

double time_of_largest_gain(EditedClip& clip, const Solution& solution) {
  double largest_deg = 0;
  std::size_t best = 0;
  for (const auto& [source, before, after] : measure_sources(clip, solution)) {
    for (std::size_t step = 0; step <= curve_steps; ++step) {
      const double gain_deg = before.errors_deg[step] - after.errors_deg[step];
      if (!(gain_deg > largest_deg)) continue;
      largest_deg = gain_deg;
      best = step;
    }
  }
  return curve_time(clip.span(), best);
}

}  // namespace gltfaim
