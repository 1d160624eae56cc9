#include "bake/preview_poses.hpp"

#include <algorithm>
#include <ranges>
#include <set>

#include <fmt/format.h>

#include "solve/rest_step.hpp"

namespace gltfaim {
namespace {

/// Plays a clip of the input, with the channels of `edit` in place of its own, into `pose`.
void play(Scene& scene, const ClipEdit& edit, double time_s, RestPose& pose) {
  ClipTracks tracks(scene, edit.clip ? &scene.clips()[*edit.clip] : nullptr, pose);
  for (const ChannelEdit& channel : edit.channels) tracks.set_keys(channel);
  tracks.pose_at(time_s, pose);
}

/// Returns what the edits do to the clip of this name, which may be nothing.
ClipEdit edit_of(const std::string& clip, Scene& scene, const Edits& edits) {
  const auto edit = std::ranges::find(edits.clips, clip, &ClipEdit::name);
  if (edit != edits.clips.end()) return *edit;
  const std::span<const Clip> clips = scene.clips();
  const auto found = std::ranges::find(clips, clip, &Clip::name);
  if (found == clips.end()) return {};
  return {static_cast<std::size_t>(found - clips.begin())};
}

std::vector<AimGuide> find_guides(const Plan& plan, Scene& scene, RestPose& pose) {
  SceneCache cache(plan, scene, pose);
  std::vector<AimGuide> guides;
  std::set<std::pair<NodeId, std::uint32_t>> guided;
  for (const Task& task : std::views::reverse(plan.tasks)) {
    const std::vector<AimGuide> own = guides_of(task, cache, scene, pose);
    for (const AimGuide& guide : std::views::reverse(own)) {
      if (guided.emplace(task.source, guide.instance).second) guides.push_back(guide);
    }
  }
  std::ranges::reverse(guides);
  return guides;
}

}  // namespace

void apply_rest_edits(const Edits& edits, RestPose& pose) {
  for (const NodeEdit& edit : edits.nodes) pose.place(edit.node, edit.placement);
  for (const InstanceEdit& edit : edits.instances) {
    std::vector<Transform>& instances = pose.instances(edit.node);
    for (std::size_t i = 0; 4 * i < edit.rotations.size(); ++i) {
      const float* v = &edit.rotations[4 * i];
      instances[i].placement.rotation = normalize(quat_from_xyzw({v[0], v[1], v[2], v[3]}));
    }
    for (std::size_t i = 0; 3 * i < edit.translations.size(); ++i) {
      const float* v = &edit.translations[3 * i];
      instances[i].placement.translation = {v[0], v[1], v[2]};
    }
  }
}

std::vector<AimGuide> guides_of(const Task& task, SceneCache& cache, Scene& scene, RestPose& pose) {
  const Job job = cache.prepare(task);
  const std::unique_ptr<Solver> solver = task.constraint().make_solver(job, pose);
  std::vector<AimGuide> guides;
  const auto add = [&](const SolveInput& input, std::uint32_t instance) {
    solver->start_from(input);
    if (const Solved<SolveResult>& result = solver->solve())
      guides.emplace_back(result->guide).instance = instance;
  };
  if (task.turns_instances) {
    const std::vector<Transform>& instances = pose.instances(task.source);
    for (std::uint32_t i = 0; i < instances.size(); ++i) {
      add({pose.world(task.source), instances[i], task.constraint()}, i);
    }
  } else {
    RestInput storage;
    add(storage.of(task, scene, pose), none);
  }
  return guides;
}

std::optional<ClipMoment> most_changed_moment(const Solution& solution) {
  const PlaybackError* worst = nullptr;
  for (const Outcome& outcome : solution.outcomes) {
    const PlaybackError* error = outcome.playback_error.get();
    if (outcome.is_rewritten() && (worst == nullptr || error->angle_rad > worst->angle_rad))
      worst = error;
  }
  return worst == nullptr ? std::nullopt : std::optional(ClipMoment{worst->clip, worst->time_s});
}

PreviewPoses::PreviewPoses(const Plan& plan, Scene& scene, const Solution& solution,
                           const std::optional<ClipMoment>& at)
    : before(scene), after(scene) {
  apply_rest_edits(solution.edits, after);
  for (const Outcome& outcome : solution.outcomes) {
    if (outcome.is_changed()) changed.push_back(outcome.node);
  }
  if (at) {
    moment = fmt::format("{} at {:.3g} s", at->clip, at->time_s);
    const ClipEdit edit = edit_of(at->clip, scene, solution.edits);
    play(scene, {edit.clip}, at->time_s, before);
    play(scene, edit, at->time_s, after);
    after.set_input(before);
  }
  guides = find_guides(plan, scene, after);
}

}  // namespace gltfaim
