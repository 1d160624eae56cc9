#include "constraint/layer.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/limits.hpp"

namespace gltfaim {

Layer::Layer(Job job, StackPose& pose)
    : job_(std::move(job)),
      rule_(task().constraint()),
      pose_(pose),
      place_(place_in(pose.limb(), task().source)),
      solver_(rule_.make_solver(job_, pose.scene_pose())) {
  for (const Write& write : task().writes) places_.push_back(place_in(pose.limb(), write.node));
  if (rule_.ease_s > 0) found_.resize(places_.size());
}

void Layer::reset(Layer& first) {
  first_ = &first;
  held_.reset();
  travel_.reset();
  is_idle_ = is_set_up_ = false;
}

void Layer::set_input(Motion* below) {
  below_ = below;
  is_input_still_ = below == nullptr && task().subject == task().source && pose_.is_still();
}

bool Layer::follow(std::optional<Travel> travel) {
  travel_ = std::move(travel);
  is_idle_ = !travel_;
  was_solved_ |= is_idle_;
  return !is_idle_;
}

Vec3 Layer::local_pivot() const { return rule_.local_pivot(job_, pose_.scene_pose(), local()); }

void Layer::turn_to(const Quat& rotation) const {
  Placement& placement = local().placement;
  if (const Vec3 pivot = local_pivot(); pivot != zero) {
    const Vec3 arm = local().stretch() * pivot;
    placement.translation = placement.translation + placement.rotation * arm - rotation * arm;
  }
  placement.rotation = rotation;
}

void Layer::turn_chain(const Quat& start, const Quat& rotation) {
  if (!task().is_limb()) return turn_to(rotation);
  SolveInput found = input();
  found.rest = start;
  solver_->start_from(found);
  is_set_up_ = false;
  const std::span<const Placement> limb = solver_->share_turn(rotation);
  for (std::size_t i = 0; i < limb.size(); ++i) pose_.local(places_[i]).placement = limb[i];
}

void Layer::hold_rotation(const Quat& rotation) {
  if (first_->held_) return;
  first_->held_ = rotation;
  first_->holder_ = this;
  first_->is_set_up_ = false;
}

bool Layer::seek_input(double time_s) {
  if (below_ == nullptr) pose_.seek(time_s);
  if (below_ != nullptr && !below_->seek(time_s)) return false;
  if (held_) holder_->turn_to(*held_);
  for (std::size_t i = 0; i < found_.size(); ++i) found_[i] = pose_.local(places_[i]).placement;

  Moment& moment = solver_->moment();
  if (const std::optional<Track>& weight = rule_.weight_over_time) {
    moment.weight = weight->vector_at(time_s, cursors_[0]).x;
  }
  if (travel_) {
    // Where a path turns back on itself, its direction passes through zero.
    const Vec3 way = travel_->direction.vector_at(time_s, cursors_[1]);
    if (way != zero) moment.direction = way;
    if (travel_->acceleration) {
      moment.acceleration = travel_->acceleration->vector_at(time_s, cursors_[2]);
    }
  }
  return true;
}

SolveInput Layer::input() {
  SolveInput found(parent_world(), local(), rule_);
  if (!task().is_limb()) return found;
  limb_.clear();
  for (const std::size_t place : places_) limb_.push_back(pose_.local(place));
  limb_parent_ = pose_.parent_world(places_[0]);
  found.limb = limb_;
  found.limb_parent = &limb_parent_;
  return found;
}

const Solved<SolveResult>& Layer::solve(const SolveInput& input) {
  solver_->start_from(input);
  is_set_up_ = false;
  return solve_again();
}

const Solved<SolveResult>& Layer::solve_again() {
  const Solved<SolveResult>& result = solver_->solve();
  status_ = result.status;
  was_solved_ |= static_cast<bool>(result);
  has_missed_in_sight_ |= !result && status_ != SolveStatus::zero_scale;
  was_limited_ |= result->is_limited;
  if (result) keep_worst(footing_, result->footing);
  return result;
}

bool Layer::seek(double time_s) {
  if (!seek_input(time_s)) return false;
  if (is_idle_) return true;
  const Solved<SolveResult>& result = is_set_up_ ? solve_again() : solve(input());
  is_set_up_ = is_input_still_;
  // A rule that has been faded out needs no solution.
  if (!result) return rule_.weight_over_time && solver_->moment().weight == 0;
  if (!task().is_limb()) local().placement = result->placement(result->rotation);
  for (std::size_t i = 0; i < result->limb.size(); ++i) {
    pose_.local(places_[i]).placement = result->limb[i];
  }
  return true;
}

void Layer::add_input_timing(Timing& timing) const {
  if (below_ != nullptr) below_->add_timing(timing);
  timing.is_linear = false;
}

bool Layer::has_constant_input() const {
  std::vector<const Track*> tracks;
  for (const NodeSampler& node : pose_.start()) node.tracks().append_to(tracks);
  const auto is_constant = [](const Track* track) {
    return track->interpolation != Interpolation::cubic_spline && track->is_constant();
  };
  return below_ == nullptr && std::ranges::all_of(tracks, is_constant);
}

void Layer::add_timing(Timing& timing) const {
  add_input_timing(timing);
  if (rule_.weight_over_time) timing.tracks.push_back(&*rule_.weight_over_time);
  if (travel_ && !travel_->corners.times_s.empty()) timing.tracks.push_back(&travel_->corners);
  if (travel_) timing.travels.push_back(&*travel_);
  if (timing.tracks.empty()) return;

  const double step_s = rule_.sampling_step_s(job_);
  timing.longest_step_s = std::min(timing.longest_step_s, step_s);
  timing.follows_surface |= rule_.query.surface && step_s < smooth_step_s;
  timing.is_smooth &=
      step_s >= smooth_step_s && !rule_.places_ends() && rule_.limit.form == Limit::Form::unlimited;
}

double Layer::residual() {
  solver_->start_from(input());
  is_set_up_ = false;
  const Solved<SolveResult>& result = solver_->solve();
  return result ? result->guide.error(parent_world() * local().affine()) : 0;
}

std::size_t Layer::most_samples() const {
  return static_cast<std::size_t>(
      std::min(limits::samples_per_channel, limits::samples_per_limb / pose_.limb().size()));
}

void Layer::fail_on_length() const {
  const std::size_t nodes = pose_.limb().size();
  task().rule->at.fail(
      fmt::format("baking {}{} through a clip of {:.4g} s takes more than {} samples",
                  job_.scene->label(task().source),
                  nodes > 1 ? fmt::format(", in a limb of {} nodes,", nodes) : "",
                  pose_.span.length_s(), most_samples()),
      rule_.spins() ? "it may spin too fast: check its 'radius' or 'ratio', or bake a shorter clip"
                    : "bake a shorter clip; for quick motion, a larger 'max-error' helps too");
}

}  // namespace gltfaim
