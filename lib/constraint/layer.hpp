#pragma once

#include "constraint/solver.hpp"
#include "constraint/stack_pose.hpp"
#include "math/travel.hpp"

namespace gltfaim {

/// A motion that follows smoothly from keys has no feature that lasts less long than this.
inline constexpr double smooth_step_s = 1.0 / 30;

/// Says where a motion has to be sampled.
struct Timing {
  std::vector<const Track*> tracks{};  ///< The motion may have a kink at each of their keys.
  double longest_step_s = infinity;    ///< No feature between those keys is narrower than this.
  bool is_smooth = true;               ///< It bends only with the tracks and the travels.
  bool is_linear = false;              ///< It is straight and steady between their keys.
  bool follows_surface = false;        ///< There may be any number of features between two keys.
  Vec3 spin_axis = zero;               ///< A spin about this local axis is steady between the keys.
  /// Their slight corners are not among those keys.
  std::vector<const Travel*> travels{};
  /// It is set if one solver alone makes the motion, and is where that leaves its sight.
  const Sight* sight = nullptr;

  /// Notes a feature that the tracks do not show.
  void add_feature(double step_s) {
    longest_step_s = std::min(longest_step_s, step_s);
    is_smooth = false;
  }
};

/// A limb's motion through a clip. A filter over time is a motion that is made from another.
class Motion {
 public:
  virtual ~Motion() = default;

  /// Poses the stack at this time. It returns false where there is no solution.
  [[nodiscard]] virtual bool seek(double time_s) = 0;
  virtual void add_timing(Timing& timing) const = 0;
};

/// One task of a stack: the motion that results when its solver is applied, moment by moment, to
/// the motion below it. A filter uses its parts to apply the task in another way.
class Layer final : public Motion {
 public:
  Layer(Job job, StackPose& pose);

  /// Forgets the last stacking. `first` is the lowest layer with the same source.
  void reset(Layer& first);
  /// `below` is null for the lowest layer.
  void set_input(Motion* below);
  /// Gives the layer its target, if that is travel. With none it returns false, and from then on
  /// the layer leaves its input as it is.
  bool follow(std::optional<Travel> travel);

  [[nodiscard]] bool seek(double time_s) override;
  void add_timing(Timing& timing) const override;

  [[nodiscard]] const Job& job() const { return job_; }
  [[nodiscard]] const Task& task() const { return *job_.task; }
  [[nodiscard]] StackPose& pose() const { return pose_; }
  /// Returns the source's local transform in the pose.
  [[nodiscard]] Transform& local() const { return pose_.local(place_); }
  [[nodiscard]] Affine parent_world() const { return pose_.parent_world(place_); }
  /// Returns the pivot in the source's own axes.
  [[nodiscard]] Vec3 local_pivot() const;
  /// Returns the places in the stack's limb of the nodes that the task writes.
  [[nodiscard]] std::span<const std::size_t> places() const { return places_; }
  /// Says whether no lower layer has the same source.
  [[nodiscard]] bool is_first() const { return first_ == this; }

  /// Poses the stack as this task finds it. It returns false where a lower one has no solution.
  [[nodiscard]] bool seek_input(double time_s);
  void add_input_timing(Timing& timing) const;
  /// Says whether the task finds the same local transforms throughout.
  [[nodiscard]] bool has_constant_input() const;
  /// For a task that eases, returns the placements of its nodes as the last `seek_input` left them.
  [[nodiscard]] std::span<const Placement> found() const { return found_; }
  /// Describes the pose to the solver. What it returns is valid until it is called again.
  [[nodiscard]] SolveInput input();
  [[nodiscard]] const Solved<SolveResult>& solve(const SolveInput& input);
  [[nodiscard]] const Sight& last_sight() const { return solver_->last_sight(); }
  /// Gives the source this rotation in the pose, and keeps its pivot in place.
  void turn_to(const Quat& rotation) const;
  /// Turns the source from `start` to `rotation` in the pose, and lets its chain share that turn.
  void turn_chain(const Quat& start, const Quat& rotation);
  /// Makes all layers on this source start from one rotation, in place of the clip's.
  void hold_rotation(const Quat& rotation);

  /// Returns `solved` if any moment had a solution, and else why the last had none.
  [[nodiscard]] SolveStatus status() const { return was_solved_ ? SolveStatus::solved : status_; }
  /// Says whether any moment had no solution although the source could be seen.
  [[nodiscard]] bool has_missed_in_sight() const { return has_missed_in_sight_; }
  /// Lets a filter say that a limit has held it back.
  void note_limited() { was_limited_ = true; }
  [[nodiscard]] bool was_limited() const { return was_limited_; }
  /// Returns the worst footing of any moment.
  [[nodiscard]] const std::optional<Footing>& footing() const { return footing_; }
  /// Returns the angle in radians by which the pose misses the task's goal.
  [[nodiscard]] double residual();

  /// Returns how many moments of the clip may be worked out, which is fewer for a large limb.
  [[nodiscard]] std::size_t most_samples() const;
  [[noreturn]] void fail_on_length() const;

 private:
  const Solved<SolveResult>& solve_again();

  Job job_;
  const Constraint& rule_;
  StackPose& pose_;
  std::size_t place_;
  std::vector<std::size_t> places_;
  std::unique_ptr<Solver> solver_;
  Motion* below_ = nullptr;
  Layer* first_ = this;
  std::optional<Quat> held_;
  const Layer* holder_ = this;  // The source is turned to `held_` about the pivot of this layer.
  std::optional<Travel> travel_;
  std::array<std::size_t, 3> cursors_{};
  std::vector<Placement> found_;
  bool is_idle_ = false;
  bool is_input_still_ = false;
  bool is_set_up_ = false;
  std::vector<Transform> limb_;
  Affine limb_parent_;
  SolveStatus status_ = SolveStatus::zero_scale;
  bool was_solved_ = false;
  bool has_missed_in_sight_ = false;
  bool was_limited_ = false;
  std::optional<Footing> footing_;
};

}  // namespace gltfaim
