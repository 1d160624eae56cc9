#include "transform/chain.hpp"

#include <algorithm>
#include <ranges>

#include <fmt/format.h>

#include "core/limits.hpp"

namespace gltfaim {
namespace {

constexpr double promised_distance = 0.001;

std::vector<const Track*> tracks_of(const NodeTracks& node) {
  std::vector<const Track*> tracks;
  for (const auto& track : node.tracks) {
    if (track) tracks.push_back(track.get());
  }
  return tracks;
}

/// Whether a track is linear, and has no step that stands out from the rest as a cut would.
bool is_even(const Track* track) {
  if (track->interpolation != Interpolation::linear) return false;
  double longest = 0;
  double sum = 0;
  for (std::size_t key = 1; key < track->values.size(); ++key) {
    const double step = distance(track->values[key - 1], track->values[key]);
    longest = std::max(longest, step);
    sum += step;
  }
  return longest * static_cast<double>(track->values.size()) <= 5 * sum;
}

}  // namespace

Chain::Chain(Tasks tasks, const Placement& start, const TimeSpan& span, Workshop& workshop,
             ClipTracks& timeline)
    : last_task_(*tasks.back()),
      parent_(workshop.scene()[tasks[0]->source].parent),
      parent_moves_(timeline.may_move(parent_)),
      span_(span),
      old_tracks_(timeline.input_tracks(tasks[0]->source)),
      playback_(timeline) {
  for (const Task* task : tasks) {
    stages_.emplace_back().job = workshop.prepare(*task, timeline, playback_);
    moves_ |= task->settings().moves();
    sets_length_ |= task->settings().has_own_clip();
  }
  NodeTracks motion = old_tracks_;
  if (sets_length_) {
    // These channels are the rule's own, from an earlier run.
    motion[Property::rotation] = nullptr;
    if (moves_) motion[Property::translation] = nullptr;
    span_ = {};
    for (const Track* track : tracks_of(motion))
      span_.end_s = std::max(span_.end_s, track->times_s.back());
  }
  for (const auto& [property, track] : playback_.tracks()) {
    span_.end_s = std::max(span_.end_s, track->times_s.back());
  }
  Transform rest = workshop.rest().local(tasks[0]->source);
  rest.placement = {moves_ ? start.translation : rest.placement.translation, start.rotation};
  start_.emplace(std::move(motion), rest);
  if (sets_length_ && moves_ && old_tracks_[Property::translation]) refuse_to_drop_travel(rest);
}

/// The translation that an earlier run wrote keeps the pivot still. Any other is the artist's.
void Chain::refuse_to_drop_travel(const Transform& rest) {
  const auto moves = [](const Stage& stage) { return stage.job.task->settings().moves(); };
  const Job& job = std::ranges::find_if(stages_, moves)->job;
  if (!job.task->settings().has_own_clip()) return;
  NodeSampler old(old_tracks_, rest);
  Box travel;
  double size = 0;
  for (const double time_s : old_tracks_[Property::translation]->times_s) {
    playback_.seek(time_s);
    const Transform local = old.at(time_s);
    const Vec3 pivot = local_pivot(job, playback_, local);
    travel.include(local.affine().point(pivot));
    size =
        std::max(size, largest_part(local.placement.translation) + length(local.stretch() * pivot));
  }
  if (largest_part(travel.size()) <= 1e-5 * size) return;
  const std::string& clip = job.task->settings().turning.clip;
  job.task->rule->at.fail(
      fmt::format("the clip '{}' moves the pivot of {}, and this rule would replace that motion",
                  clip, job.scene->label(job.task->source)),
      fmt::format("write 'bake: {}' to turn along with it, or choose another 'clip'", clip));
}

NodeSampler Chain::start_from(NodeSampler motion) {
  old_tracks_ = motion.tracks();
  return std::exchange(*start_, std::move(motion));
}

bool Chain::magnifies_errors() const {
  const auto compounds = [](const Stage& stage) { return stage.job.task->settings().compounds(); };
  const auto leans_on_start = [](const Stage& stage) {
    const Task& task = *stage.job.task;
    const Aiming& aiming = task.settings().aiming;
    const bool is_upright = aiming.world_up.axis || aiming.world_up.node;
    return task.settings().moves() || aiming.hinge ||
           (!is_upright && (aiming.eye || task.eye != none));
  };
  return !sets_length_ && std::ranges::none_of(stages_, compounds) &&
         std::ranges::any_of(stages_, leans_on_start);
}

/// How far earlier tasks have turned the node since the start. A `turn-toward` rides on that, as
/// a tank steers on the slope that tilts it.
Quat Chain::carry(const Stage& stage, const Transform& local) const {
  return &stage == stages_.data() ? identity : local.placement.rotation * conjugate(stage.found);
}

void Chain::turn_about_pivot(const Stage& stage, const Quat& rotation, Transform& local) const {
  const Vec3 arm = local.stretch() * local_pivot(stage.job, playback_, local);
  Placement& placement = local.placement;
  placement = {placement.translation + placement.rotation * arm - rotation * arm, rotation};
}

/// Whether one task turns a node that otherwise stands still, so that one stance serves throughout.
bool Chain::is_planted() const {
  return stages_.size() == 1 && !stages_[0].steered && stages_[0].job.task->eye == none &&
         !parent_moves_ && tracks_of(start_->tracks()).empty();
}

Solver Chain::solver_for(const Stage& stage, const Transform& local) const {
  const Settings& settings = stage.job.task->settings();
  Stance stance(playback_.world(parent_), local, settings);
  if (settings.mode == Mode::turn_toward) {
    const Quat carried = carry(stage, local);
    stance.parent = stance.parent * Affine{glm::mat3_cast(carried), local.placement.translation};
    stance.local.placement = {zero, conjugate(carried) * local.placement.rotation};
    stance.rest = settings.rest.value_or(stage.found);
  }
  return {stage.job, playback_, stance};
}

const Solved<Goal>& Chain::solve(Stage& stage, Solver& solver) {
  const Solved<Goal>& goal = solver.solve();
  stage.status = goal.status;
  stage.was_solved |= static_cast<bool>(goal);
  was_limited_ |= goal->is_limited;
  return goal;
}

std::optional<Transform> Chain::at(double time_s, std::size_t count) {
  playback_.seek(time_s);
  Transform local = start_->at(time_s);
  if (held_) turn_about_pivot(stages_[0], *held_, local);
  for (Stage& stage : std::span(stages_).first(count)) {
    if (stage.steered) {
      turn_about_pivot(
          stage, carry(stage, local) * stage.steered->rotation_at(time_s, stage.cursor), local);
      continue;
    }
    Solver solver = solver_for(stage, local);
    const Solved<Goal>& goal = solve(stage, solver);
    if (!goal) return std::nullopt;
    local.placement = goal->placement(goal->rotation);
  }
  return local;
}

std::vector<double> Chain::corners(std::vector<const Track*> more, double end_s) const {
  for (const auto& [property, track] : playback_.tracks()) more.push_back(track);
  std::vector<double> times_s{span_.start_s};
  std::vector<double> merged;
  for (const Track* track : more) {
    merged.clear();
    std::set_union(times_s.begin(), times_s.end(),
                   std::ranges::upper_bound(track->times_s, span_.start_s), track->times_s.end(),
                   std::back_inserter(merged));
    times_s.swap(merged);
  }
  times_s.erase(std::ranges::lower_bound(times_s, end_s), times_s.end());
  times_s.push_back(end_s);
  return times_s;
}

void Chain::fail_on_length() const {
  last_task().rule->at.fail(
      fmt::format("baking {} takes more than {} samples",
                  stages_[0].job.scene->label(last_task().source), limits::samples_per_channel),
      "raise 'max-error', or bake a shorter clip");
}

void Chain::steer_stage(std::size_t index, double tolerance_rad) {
  Stage& stage = stages_[index];
  const Settings& settings = stage.job.task->settings();
  stage.found = at(span_.start_s, index).value_or(start_->at(span_.start_s)).placement.rotation;
  if (index > 0 && !held_) held_ = stage.found;

  // The node's own keys are no corners here, so that a second run takes the very same steps.
  const std::optional<double> duration_s =
      settings.has_own_clip() ? settings.turning.duration_s : std::nullopt;
  const std::vector<double> breakpoints_s =
      corners({}, std::min(span_.end_s, duration_s.value_or(infinity)));
  if (breakpoints_s.back() - breakpoints_s.front() > steering_step_s * limits::samples_per_channel)
    fail_on_length();
  const auto heading = [&](double time_s) -> std::optional<Heading> {
    const std::optional<Transform> local = at(time_s, index);
    if (!local) return std::nullopt;
    Solver solver = solver_for(stage, *local);
    const Solved<Goal>& goal = solve(stage, solver);
    return goal ? std::optional(Heading{goal->rotation, goal->limit}) : std::nullopt;
  };
  const Course course = settings.has_own_clip()
                            ? Course{settings.rest.value_or(stage.found), breakpoints_s, duration_s}
                            : Course{stage.found, breakpoints_s, span_.end_s};
  const std::vector<Sample> path = steer(settings.turning.steering, course, heading);

  stage.steered = std::make_unique<Track>();
  Track& track = *stage.steered;
  for (const Sample& key : reduce_keys(path, {tolerance_rad / 25})) {
    track.times_s.push_back(key.time_s);
    track.values.push_back(xyzw(key.placement.rotation));
  }
  span_.end_s = path.back().time_s;
}

Chain::Bounds Chain::bounds() {
  // The parent's stretch magnifies each error, and may itself be animated.
  constexpr std::size_t most_probes = 32;
  constexpr double most_distortion = 100;
  double stretch = 1;
  double arm = 0;
  Bounds bounds;
  const std::vector<double> breakpoints_s = corners(tracks_of(start_->tracks()), span_.end_s);
  for (std::size_t i = 0; i < most_probes; ++i) {
    const Transform local =
        *at(breakpoints_s[i * (breakpoints_s.size() - 1) / (most_probes - 1)], 0);
    const Mat3 to_world = playback_.world(parent_).linear;
    if (!invert(to_world)) continue;
    stretch = std::max(stretch, std::min(distortion(to_world), most_distortion));
    bounds.gain = std::max(bounds.gain, largest_gain(to_world));
    for (const Stage& stage : stages_) {
      arm = std::max(arm, length(local.stretch() * local_pivot(stage.job, playback_, local)));
    }
  }

  double max_error_rad = infinity;
  for (const Stage& stage : stages_) {
    max_error_rad = std::min(max_error_rad, stage.job.task->settings().max_error_rad);
  }
  bounds.promised.angle_rad = max_error_rad / stretch;
  if (moves_) bounds.promised.distance = promised_distance / bounds.gain;
  bounds.fitted = bounds.promised;
  bounds.has_arm = arm > 0;
  if (bounds.has_arm) {
    bounds.fitted.distance /= 2;
    bounds.fitted.angle_rad = std::min(bounds.fitted.angle_rad, bounds.fitted.distance / arm);
  }
  return bounds;
}

std::vector<Sample> Chain::sample(const Tolerance& tolerance) {
  // A facet or a nearer target may last for a moment only, and leave no trace on either side.
  constexpr double abrupt_step_s = 0.002;
  constexpr double smooth_step_s = 1.0 / 30;

  held_.reset();
  std::vector<const Track*> tracks = tracks_of(old_tracks_);
  const auto watched = playback_.tracks();
  const bool is_still = tracks.empty() && watched.empty();
  double step_s = infinity;
  for (std::size_t i = 0; i < stages_.size(); ++i) {
    const Job& job = stages_[i].job;
    if (job.task->settings().mode == Mode::turn_toward) {
      steer_stage(i, tolerance.angle_rad);
      tracks.push_back(stages_[i].steered.get());
    } else if (!is_still || i > 0) {
      step_s = std::min(step_s, job.targets.is_abrupt() ? abrupt_step_s : smooth_step_s);
    }
  }

  std::optional<Solver> planted;
  if (is_planted()) planted.emplace(solver_for(stages_[0], start_->rest()));
  const auto motion = [&](double time_s) -> std::optional<Placement> {
    if (planted) {
      playback_.seek(time_s);
      const Solved<Goal>& goal = solve(stages_[0], *planted);
      return goal ? std::optional(goal->placement(goal->rotation)) : std::nullopt;
    }
    const std::optional<Transform> local = at(time_s, stages_.size());
    return local ? std::optional(local->placement) : std::nullopt;
  };
  if (span_.end_s > std::numeric_limits<float>::max()) fail_on_length();
  const bool is_smooth = step_s == smooth_step_s && std::ranges::all_of(tracks, is_even) &&
                         std::ranges::all_of(std::views::values(watched), is_even);
  const std::vector<double> breakpoints_s = corners(std::move(tracks), span_.end_s);
  step_s = std::min(step_s, span_.end_s - span_.start_s + 1);
  std::vector<Sample> samples = sample_motion(
      motion, {breakpoints_s, step_s, tolerance, limits::samples_per_channel, is_smooth});
  if (samples.empty()) fail_on_length();
  return samples;
}

std::optional<std::pair<const Task*, SolveStatus>> Chain::drop_lasting_miss() {
  const auto stage = std::ranges::find(stages_, false, &Stage::was_solved);
  if (stage == stages_.end()) return std::nullopt;
  const std::pair miss{stage->job.task, stage->status};
  stages_.erase(stage);
  return miss;
}

double Chain::residual_at_end() {
  const std::optional<Transform> local = at(span_.end_s, stages_.size());
  if (!local) return 0;
  Solver solver = solver_for(stages_.back(), *local);
  const Solved<Goal>& goal = solve(stages_.back(), solver);
  return goal ? goal->sight.error(playback_.world(parent_) * local->affine()) : 0;
}

}  // namespace gltfaim
