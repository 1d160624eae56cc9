#include "constraint/layer.hpp"

#include <fmt/format.h>

#include "core/limits.hpp"

namespace gltfaim {

Layer::Layer(Job job, StackPose& pose)
    : job_(std::move(job)),
      pose_(pose),
      place_(place_in(pose.limb(), task().source)),
      solver_(task().constraint().make_solver(job_, pose.scene_pose())) {
  for (const Write& write : task().writes) places_.push_back(place_in(pose.limb(), write.node));
}

void Layer::stack_on(Motion* below, Layer& first) {
  below_ = below;
  first_ = &first;
  held_.reset();
  is_input_still_ = below == nullptr && task().subject == task().source && pose_.is_still();
  is_set_up_ = false;
}

Vec3 Layer::local_pivot() const {
  return task().constraint().local_pivot(job_, pose_.scene_pose(), local());
}

void Layer::turn_to(const Quat& rotation) const {
  const Vec3 arm = local().stretch() * local_pivot();
  Placement& placement = local().placement;
  placement = {placement.translation + placement.rotation * arm - rotation * arm, rotation};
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
  first_->is_set_up_ = false;
}

bool Layer::seek_input(double time_s) {
  if (below_ == nullptr) pose_.seek(time_s);
  if (below_ != nullptr && !below_->seek(time_s)) return false;
  if (held_) turn_to(*held_);
  return true;
}

SolveInput Layer::input() {
  SolveInput found(parent_world(), local(), task().constraint());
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
  was_limited_ |= result->is_limited;
  if (result) keep_worst(footing_, result->footing);
  return result;
}

bool Layer::seek(double time_s) {
  if (!seek_input(time_s)) return false;
  const Solved<SolveResult>& result = is_set_up_ ? solve_again() : solve(input());
  is_set_up_ = is_input_still_;
  if (!result) return false;
  if (!task().is_limb()) local().placement = result->placement(result->rotation);
  for (std::size_t i = 0; i < result->limb.size(); ++i) {
    pose_.local(places_[i]).placement = result->limb[i];
  }
  return true;
}

void Layer::add_input_timing(Timing& timing) const {
  if (below_ != nullptr) below_->add_timing(timing);
}

void Layer::add_timing(Timing& timing) const {
  // A facet or a nearer target may last for a moment only, and leave no trace on either side.
  constexpr double abrupt_step_s = 0.002;
  constexpr double smooth_step_s = 1.0 / 30;

  add_input_timing(timing);
  if (timing.tracks.empty()) return;
  timing.longest_step_s =
      std::min(timing.longest_step_s, job_.targets.is_abrupt() ? abrupt_step_s : smooth_step_s);
}

double Layer::residual() {
  solver_->start_from(input());
  is_set_up_ = false;
  const Solved<SolveResult>& result = solver_->solve();
  return result ? result->guide.error(parent_world() * local().affine()) : 0;
}

void Layer::fail_on_length() const {
  task().rule->at.fail(fmt::format("baking {} takes more than {} samples",
                                   job_.scene->label(task().source), limits::samples_per_channel),
                       "raise 'max-error', or bake a shorter clip");
}

}  // namespace gltfaim
