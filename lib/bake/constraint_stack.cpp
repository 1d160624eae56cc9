#include "bake/constraint_stack.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "bake/eased_motion.hpp"
#include "bake/path.hpp"
#include "bake/playback_error.hpp"
#include "bake/sampling.hpp"

namespace gltfaim {
namespace {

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
  limb.reserve(by_rank.size());
  for (const auto& [rank, write] : by_rank) limb.push_back(write);
  return limb;
}

/// Counts for each node those that turn on the way to it from the limb's top, itself included.
std::vector<int> joints_down_to(std::span<const Write> limb, const Scene& scene) {
  std::vector<int> counts;
  for (const Write& write : limb) {
    const int above = counts.empty() ? 0 : counts[place_in(limb, scene[write.node].parent)];
    counts.push_back(above + (write.rotation ? 1 : 0));
  }
  return counts;
}

/// Returns the length in the world of the two bones above the layer's source.
double limb_length(const Layer& layer, const Scene& scene) {
  StackPose& pose = layer.pose();
  double sum = 0;
  std::size_t place = place_in(pose.limb(), layer.task().source);
  for (int bones = 0; bones < 2 && place > 0; ++bones) {
    sum += length(pose.parent_world(place).linear * pose.local(place).placement.translation);
    place = place_in(pose.limb(), scene[pose.limb()[place].node].parent);
  }
  return sum;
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
  for (const Write& write : limb()) {
    motions.push_back(first_motion(write, tasks, starts, cache, clip));
  }
  start_from(std::move(motions));

  std::vector<const Track*> tracks = sets_length_ ? pose_.tracks() : pose_.scene_pose().tracks();
  if (sets_length_) pose_.span = {};
  for (const Task* task : tasks) {
    const std::optional<Track>& weight = task->constraint().weight_over_time;
    if (sets_length_ && weight) tracks.push_back(&*weight);
    max_error_rad_ = std::min(max_error_rad_, task->constraint().max_error_rad);
  }
  for (const Track* track : tracks) {
    pose_.span.end_s = std::max(pose_.span.end_s, track->times_s.back());
  }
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

  NodeTracks tracks = clip.input_tracks(write.node);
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
  // A source that spins about a pivot needs its old rotation to find that pivot. Its filter holds
  // it at rest instead.
  for (const auto& layer : layers_) {
    const std::size_t place = place_in(limb(), layer->task().source);
    if (!layer->task().constraint().spins() || limb()[place].translation) continue;
    NodeTracks tracks = motions[place].tracks();
    tracks[Property::rotation] = nullptr;
    motions[place] = {std::move(tracks), motions[place].rest()};
  }
  return pose_.start_from(std::move(motions));
}

bool ConstraintStack::magnifies_errors() const {
  const auto compounds = [](const auto& layer) { return layer->task().compounds(); };
  const auto magnifies = [](const auto& layer) {
    const Task& task = layer->task();
    if (task.starts_from_rest) return task.writes[0].translation;
    return task.is_limb() || task.constraint().magnifies_errors(task);
  };
  const bool may_undo_each_other = layers_.size() > 1 && !last_task_.starts_from_rest;
  return !sets_length_ && !has([](const Constraint& rule) { return rule.into.has_value(); }) &&
         std::ranges::none_of(layers_, compounds) &&
         (may_undo_each_other || std::ranges::any_of(layers_, magnifies));
}

/// The parent's stretch magnifies each error, and may itself be animated.
Tolerance ConstraintStack::bound_now() {
  if (still_bound_) return *still_bound_;
  const auto [gain, distortion] = magnification(layers_.back()->parent_world().linear);
  // There is no solution, and nothing to be seen, under a parent that is flat.
  const Tolerance bound = std::isfinite(distortion)
                              ? Tolerance{max_error_rad_ / distortion, promised_distance_ / gain}
                              : Tolerance{max_error_rad_};
  if (pose_.moving_ancestors().empty() && limb().size() == 1) still_bound_ = bound;
  return bound;
}

Margin ConstraintStack::margin() {
  const std::vector<int> joints = joints_down_to(limb(), scene_);
  Margin margin{.angle_share = 1.0 / std::max(1, std::ranges::max(joints))};
  pose_.seek(pose_.span.start_s);
  for (const auto& layer : layers_) {
    if (!layer->task().constraint().places_ends()) continue;
    // The body has a third of the error in the place of the end. The two joints have the rest, with
    // levers of the whole limb and of half of it.
    margin.angle_share = std::min(margin.angle_share, limb_end_error * 4 / 9 / max_error_rad_);
    const double size = limb_length(*layer, scene_);
    if (size > 0) promised_distance_ = std::min(promised_distance_, size * limb_end_error / 3);
  }

  // A turn of an end moves no other node, so an end has all the angle that its ancestors leave.
  portions_.assign(limb().size(), 1);
  for (std::size_t place = 1; place < limb().size(); ++place) {
    portions_[place] = std::max(1.0, 1 / margin.angle_share - (joints[place] - 1));
    portions_[place_in(limb(), scene_[limb()[place].node].parent)] = 1;
  }

  std::vector<const Track*> scales = pose_.own_tracks();
  std::erase_if(scales, [](const Track* track) { return track->property != Property::scale; });
  for (const double time_s : pose_.breakpoints(scales, pose_.span.end_s)) {
    pose_.seek(time_s);
    tightest_ = tighter(tightest_, bound_now());
    for (const auto& layer : layers_) {
      margin.arm = std::max(margin.arm, length(layer->local().stretch() * layer->local_pivot()));
    }
  }
  if (margin.arm > 0) margin.distance_share = 0.5;
  tightest_ = margin.within(tightest_);
  return margin;
}

void ConstraintStack::drop_filters() {
  top_ = nullptr;
  filters_.clear();
  for (const auto& layer : layers_) {
    const auto source_of = [](const auto& other) { return other->task().source; };
    layer->reset(**std::ranges::find(layers_, layer->task().source, source_of));
  }
}

void ConstraintStack::build() {
  drop_filters();
  for (const auto& layer : layers_) {
    const std::size_t place = place_in(limb(), layer->task().source);
    if (layer->task().constraint().spins() && limb()[place].translation) {
      layer->hold_rotation(pose_.start()[place].rest().placement.rotation);
    }
  }
  for (const auto& layer : layers_) add_layer(*layer);
}

/// Each filter is built on the motion below it, which is complete by then.
void ConstraintStack::add_layer(Layer& layer) {
  const Constraint& constraint = layer.task().constraint();
  layer.set_input(top_);
  top_ = &layer;
  if (constraint.travels && !layer.follow(trace_travel(layer, tightest_.angle_rad))) return;

  if (std::unique_ptr<Motion> filter = constraint.filter(layer, tightest_.angle_rad)) {
    top_ = filters_.emplace_back(std::move(filter)).get();
  }
  if (constraint.ease_s > 0 && !constraint.spins()) {
    top_ = filters_.emplace_back(ease_motion(layer, *top_, tightest_)).get();
  }
}

bool ConstraintStack::sample_at(double time_s, std::span<Sample> nodes) {
  const bool is_solved = top_->seek(time_s);
  const Tolerance bound = bound_now();
  for (std::size_t place = 0; place < nodes.size(); ++place) {
    nodes[place].placement = pose_.local(place).placement;
    nodes[place].bound = {bound.angle_rad * portions_[place],
                          limb()[place].translation ? bound.distance : infinity};
  }
  return is_solved;
}

LimbSamples ConstraintStack::sample(const Margin& margin, std::span<const NodeSampler> played) {
  Timing timing{pose_.tracks()};
  top_->add_timing(timing);
  if (top_ == layers_.front().get()) timing.sight = &layers_.front()->last_sight();
  for (std::size_t place = 0; place < played.size(); ++place) {
    const NodeTracks& tracks = played[place].tracks();
    if (tracks.tracks != pose_.start()[place].tracks().tracks) tracks.append_to(timing.tracks);
  }
  return sample_clip(
      *layers_.back(), timing, {}, limb().size(), margin,
      [&](double time_s, std::span<Sample> nodes) { return sample_at(time_s, nodes); });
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
