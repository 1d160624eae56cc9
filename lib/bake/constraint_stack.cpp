#include "bake/constraint_stack.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "core/limits.hpp"

namespace gltfaim {
namespace {

constexpr double promised_distance = 0.001;

/// Says whether a track is linear, and has no step that stands out from the rest as a cut would.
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

/// Returns all that the tasks write, parents first. The nodes between their limbs are carried.
std::vector<Write> joined_writes(Tasks tasks, const Scene& scene) {
  std::map<std::uint32_t, Write> by_rank;
  for (const Task* task : tasks) {
    for (const Write& write : task->writes) {
      Write& joined = by_rank[scene.hierarchy().rank(write.node)];
      joined = {write.node, joined.rotation || write.rotation,
                joined.translation || write.translation};
    }
  }
  std::vector<Write> limb;
  for (const auto& [rank, write] : by_rank) limb.push_back(write);
  return limb;
}

/// Returns the most nodes that change on any way from the limb's top to one of its ends.
double longest_bone_chain(std::span<const Write> limb, const Scene& scene) {
  std::vector<int> counts;
  for (const Write& write : limb) {
    const int above = counts.empty() ? 0 : counts[place_in(limb, scene[write.node].parent)];
    counts.push_back(above + (write.changes() ? 1 : 0));
  }
  return std::ranges::max(counts);
}

/// Samples each node that changes, and then gives every node the times of all.
LimbSamples sample_limb(Motion& motion, StackPose& pose, const Sampling& sampling) {
  struct Moment {
    std::vector<Sample> nodes{};
    bool jump = false;
  };
  const std::size_t size = pose.limb().size();
  std::map<double, Moment> moments;
  const auto moment_at = [&](double time_s) -> const Moment& {
    Moment& moment = moments[time_s];
    const bool is_solved = moment.nodes.empty() && motion.seek(time_s);
    while (moment.nodes.size() < size) {
      moment.nodes.push_back({time_s, pose.local(moment.nodes.size()).placement, is_solved});
    }
    return moment;
  };
  for (std::size_t place = 0; place < size; ++place) {
    if (!pose.limb()[place].changes()) continue;
    const auto placement_at = [&](double time_s) {
      const Sample& sample = moment_at(time_s).nodes[place];
      return sample.solved ? std::optional(sample.placement) : std::nullopt;
    };
    const std::vector<Sample> own = sample_motion(placement_at, sampling);
    if (own.empty()) return {{}};
    for (const Sample& sample : own) moments[sample.time_s].jump |= sample.jump;
  }

  LimbSamples samples(size);
  for (std::size_t place = 0; place < size; ++place) {
    for (const auto& [time_s, moment] : moments) {
      samples[place].emplace_back(moment.nodes[place]).jump = moment.jump;
    }
    hold_through_misses(samples[place]);
  }
  return samples;
}

}  // namespace

ConstraintStack::ConstraintStack(Tasks tasks, const StartPoses& starts, const TimeSpan& span,
                                 SceneCache& cache, ClipTracks& clip)
    : last_task_(*tasks.back()),
      scene_(cache.scene()),
      pose_(joined_writes(tasks, scene_), scene_, clip, span) {
  for (const Task* task : tasks) {
    layers_.push_back(
        std::make_unique<Layer>(cache.prepare(*task, clip, pose_.scene_pose()), pose_));
    sets_length_ |= task->constraint().own_clip() != nullptr;
  }
  std::vector<NodeSampler> motions;
  for (const Write& write : limb())
    motions.push_back(first_motion(write, tasks, starts, cache, clip));
  pose_.start_from(std::move(motions));

  std::vector<const Track*> tracks = pose_.scene_pose().tracks();
  if (sets_length_) {
    pose_.span = {};
    for (const NodeSampler& node : pose_.start()) {
      std::ranges::copy(node.tracks().present(), std::back_inserter(tracks));
    }
  }
  for (const Track* track : tracks)
    pose_.span.end_s = std::max(pose_.span.end_s, track->times_s.back());
}

/// Returns the node's motion as the first task that writes it finds it.
NodeSampler ConstraintStack::first_motion(const Write& write, Tasks tasks, const StartPoses& starts,
                                          SceneCache& cache, ClipTracks& clip) {
  const Task& first = **std::ranges::find_if(tasks, [&](const Task* task) {
    return place_in(task->writes, write.node) < task->writes.size();
  });
  const Placement& found = starts.at(&first)[place_in(first.writes, write.node)];
  Transform rest = cache.rest().local(write.node);
  if (write.rotation) rest.placement.rotation = found.rotation;
  if (write.translation) rest.placement.translation = found.translation;

  NodeTracks tracks = old_tracks_.emplace_back(clip.input_tracks(write.node));
  if (sets_length_) {
    // These channels are the rule's own, from an earlier run.
    if (write.translation && tracks[Property::translation])
      refuse_to_drop_travel(write, tracks, rest);
    if (write.rotation) tracks[Property::rotation] = nullptr;
    if (write.translation) tracks[Property::translation] = nullptr;
  }
  return {std::move(tracks), rest};
}

/// The translation that an earlier run wrote keeps the pivot still. Any other is the artist's.
void ConstraintStack::refuse_to_drop_travel(const Write& write, const NodeTracks& old,
                                            const Transform& rest) {
  const auto mover = std::ranges::find_if(layers_, [&](const auto& layer) {
    return layer->task().source == write.node && layer->task().constraint().moves();
  });
  if (mover == layers_.end()) return;
  const Layer& layer = **mover;
  const std::string* own_clip = layer.task().constraint().own_clip();
  if (own_clip == nullptr) return;

  NodeSampler sampler(old, rest);
  Box travel;
  double size = 0;
  for (const double time_s : old[Property::translation]->times_s) {
    pose_.scene_pose().seek(time_s);
    const Transform& local = layer.local() = sampler.at(time_s);
    const Vec3 pivot = layer.local_pivot();
    travel.include(local.affine().point(pivot));
    size =
        std::max(size, largest_part(local.placement.translation) + length(local.stretch() * pivot));
  }
  if (largest_part(travel.size()) <= 1e-5 * size) return;
  layer.task().rule->at.fail(
      fmt::format("the clip '{}' moves the pivot of {}, and this rule would replace that motion",
                  *own_clip, scene_.label(write.node)),
      fmt::format("write 'bake: {}' to turn along with it, or choose another 'clip'", *own_clip));
}

std::vector<NodeSampler> ConstraintStack::start_from(std::vector<NodeSampler> motions) {
  for (std::size_t place = 0; place < motions.size(); ++place) {
    old_tracks_[place] = motions[place].tracks();
  }
  return pose_.start_from(std::move(motions));
}

bool ConstraintStack::magnifies_errors() const {
  const auto compounds = [](const auto& layer) { return layer->task().constraint().compounds(); };
  const auto magnifies = [](const auto& layer) {
    return layer->task().is_limb() || layer->task().constraint().magnifies_errors(layer->task());
  };
  return !sets_length_ && std::ranges::none_of(layers_, compounds) &&
         std::ranges::any_of(layers_, magnifies);
}

/// Returns the tracks of the limb and of all that it reads.
Timing ConstraintStack::input_timing() const {
  Timing timing{pose_.scene_pose().tracks()};
  for (const NodeTracks& node : old_tracks_) {
    std::ranges::copy(node.present(), std::back_inserter(timing.tracks));
  }
  return timing;
}

ConstraintStack::Bounds ConstraintStack::bounds() {
  // The parent's stretch magnifies each error, and may itself be animated.
  constexpr std::size_t most_probes = 32;
  constexpr double most_distortion = 100;
  double stretch = 1;
  double arm = 0;
  Bounds bounds;
  const std::vector<double> times_s = pose_.breakpoints(input_timing().tracks, pose_.span.end_s);
  for (std::size_t i = 0; i < most_probes; ++i) {
    pose_.seek(times_s[i * (times_s.size() - 1) / (most_probes - 1)]);
    for (const auto& layer : layers_) {
      const Mat3 to_world = layer->parent_world().linear;
      if (!invert(to_world)) continue;
      stretch = std::max(stretch, std::min(distortion(to_world), most_distortion));
      bounds.gain = std::max(bounds.gain, largest_gain(to_world));
      arm = std::max(arm, length(layer->local().stretch() * layer->local_pivot()));
    }
  }

  double max_error_rad = infinity;
  for (const auto& layer : layers_) {
    max_error_rad = std::min(max_error_rad, layer->task().constraint().max_error_rad);
  }
  bounds.promised.angle_rad = max_error_rad / stretch;
  if (std::ranges::any_of(limb(), &Write::translation)) {
    bounds.promised.distance = promised_distance / bounds.gain;
  }
  bounds.fitted = bounds.promised;
  bounds.fitted.angle_rad /= longest_bone_chain(limb(), scene_);
  bounds.has_arm = arm > 0;
  if (bounds.has_arm) {
    bounds.fitted.distance /= 2;
    bounds.fitted.angle_rad = std::min(bounds.fitted.angle_rad, bounds.fitted.distance / arm);
  }
  return bounds;
}

/// Builds each filter on the motion below it, which is complete by then.
void ConstraintStack::stack_layers(double tolerance_rad) {
  top_ = nullptr;
  filters_.clear();
  for (const auto& layer : layers_) {
    const auto source_of = [](const auto& other) { return other->task().source; };
    layer->stack_on(top_, **std::ranges::find(layers_, layer->task().source, source_of));
    top_ = layer.get();
    if (std::unique_ptr<Motion> filter = layer->task().constraint().filter(*layer, tolerance_rad)) {
      top_ = filters_.emplace_back(std::move(filter)).get();
    }
  }
}

LimbSamples ConstraintStack::sample(const Tolerance& tolerance) {
  stack_layers(tolerance.angle_rad);
  const TimeSpan& span = pose_.span;
  if (span.end_s > std::numeric_limits<float>::max()) layers_.back()->fail_on_length();

  Timing timing = input_timing();
  top_->add_timing(timing);
  const std::vector<double> breakpoints_s = pose_.breakpoints(timing.tracks, span.end_s);
  const Sampling sampling{
      breakpoints_s, std::min(timing.longest_step_s, span.end_s - span.start_s + 1), tolerance,
      limits::samples_per_channel,
      timing.longest_step_s == 1.0 / 30 && std::ranges::all_of(timing.tracks, is_even)};

  const auto placement_at = [&](double time_s) {
    return top_->seek(time_s) ? std::optional(pose_.local(0).placement) : std::nullopt;
  };
  LimbSamples samples;
  if (limb().size() > 1) samples = sample_limb(*top_, pose_, sampling);
  if (limb().size() == 1) samples.push_back(sample_motion(placement_at, sampling));
  if (samples[0].empty()) layers_.back()->fail_on_length();
  return samples;
}

bool ConstraintStack::was_limited() const {
  return std::ranges::any_of(layers_, &Layer::was_limited);
}

std::optional<Footing> ConstraintStack::footing() const {
  std::optional<Footing> worst;
  for (const auto& layer : layers_) keep_worst(worst, layer->footing());
  return worst;
}

std::optional<std::pair<const Task*, SolveStatus>> ConstraintStack::drop_lasting_miss() {
  const auto layer = std::ranges::find_if(
      layers_, [](const auto& one) { return one->status() != SolveStatus::solved; });
  if (layer == layers_.end()) return std::nullopt;
  const std::pair miss{&(*layer)->task(), (*layer)->status()};
  layers_.erase(layer);
  return miss;
}

double ConstraintStack::residual_at_end() {
  return top_->seek(pose_.span.end_s) ? layers_.back()->residual() : 0;
}

}  // namespace gltfaim
