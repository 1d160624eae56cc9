#pragma once

#include "constraint/layer.hpp"
#include "math/fit.hpp"
#include "solve/rest_pose.hpp"

namespace gltfaim {

/// Holds the samples of each node of a limb, all at the same times.
using LimbSamples = std::vector<std::vector<Sample>>;

/// The exact motion that tasks with overlapping writes give their nodes in one clip. Once it is
/// made, any one thread may use it.
class ConstraintStack {
 public:
  /// Says how closely the keys have to follow, in the parent's space.
  struct Bounds {
    Tolerance promised;
    Tolerance fitted;  ///< It is tighter where a pivot must stay still, or a limb shares the error.
    double gain = 0;   ///< The parent lengthens a distance by at most this factor.
    bool has_arm = false;
  };

  ConstraintStack(Tasks tasks, const StartPoses& starts, const TimeSpan& span, SceneCache& cache,
                  ClipTracks& clip);

  [[nodiscard]] const Task& last_task() const { return last_task_; }
  [[nodiscard]] const Scene& scene() const { return scene_; }
  [[nodiscard]] std::span<const Write> limb() const { return pose_.limb(); }
  /// Says whether a task sets the length of the channels, rather than the clip.
  [[nodiscard]] bool sets_length() const { return sets_length_; }
  /// Says whether small errors in the motion that it starts from can grow in its result.
  [[nodiscard]] bool magnifies_errors() const;

  /// Starts from another motion of each node, and returns those before.
  std::vector<NodeSampler> start_from(std::vector<NodeSampler> motions);
  [[nodiscard]] Bounds bounds();
  /// Samples the whole clip. Too many samples are an `Error`.
  [[nodiscard]] LimbSamples sample(const Tolerance& tolerance);

  // The members below report on the samples that have been taken.

  [[nodiscard]] bool was_limited() const;
  [[nodiscard]] std::optional<Footing> footing() const;
  /// Takes out the first task that never had a solution, if there is one, and says why.
  [[nodiscard]] std::optional<std::pair<const Task*, SolveStatus>> drop_lasting_miss();
  [[nodiscard]] bool empty() const { return layers_.empty(); }
  [[nodiscard]] double residual_at_end();

 private:
  [[nodiscard]] NodeSampler first_motion(const Write& write, Tasks tasks, const StartPoses& starts,
                                         SceneCache& cache, ClipTracks& clip);
  void refuse_to_drop_travel(const Write& write, const NodeTracks& old, const Transform& rest);
  [[nodiscard]] Timing input_timing() const;
  void stack_layers(double tolerance_rad);

  const Task& last_task_;
  const Scene& scene_;
  StackPose pose_;
  bool sets_length_ = false;
  std::vector<NodeTracks> old_tracks_;
  std::vector<std::unique_ptr<Layer>> layers_;
  std::vector<std::unique_ptr<Motion>> filters_;
  Motion* top_ = nullptr;
};

}  // namespace gltfaim
