#pragma once

#include <algorithm>
#include <functional>

#include "constraint/layer.hpp"
#include "math/sample.hpp"
#include "solve/rest_pose.hpp"

namespace gltfaim {

/// The exact motion that tasks with overlapping writes give their nodes in one clip. Once it is
/// made, any one thread may use it.
class ConstraintStack {
 public:
  ConstraintStack(Tasks tasks, const StartPoses& starts, const TimeSpan& span, SceneCache& cache,
                  ClipTracks& clip);

  [[nodiscard]] const Task& last_task() const { return last_task_; }
  [[nodiscard]] const Scene& scene() const { return scene_; }
  [[nodiscard]] const StackPose& pose() const { return pose_; }
  [[nodiscard]] std::span<const Write> limb() const { return pose_.limb(); }
  [[nodiscard]] std::span<const std::unique_ptr<Layer>> layers() const { return layers_; }
  /// Says whether any task's rule has a property, such as `&Constraint::spins`.
  [[nodiscard]] bool has(auto property) const {
    return std::ranges::any_of(layers_, [&](const auto& layer) -> bool {
      return std::invoke(property, layer->task().constraint());
    });
  }
  /// Says whether a task sets the length of the channels, rather than the clip.
  [[nodiscard]] bool sets_length() const { return sets_length_; }
  /// Says whether a second run would start from the result, and could magnify its small errors.
  [[nodiscard]] bool magnifies_errors() const;

  /// Starts from another motion of each node, and returns those before.
  std::vector<NodeSampler> start_from(std::vector<NodeSampler> motions);
  /// Says how much closer than their bounds the nodes have to be followed: where a pivot must stay
  /// still, or a limb shares the error. Ask once, before all that follows.
  [[nodiscard]] Margin margin();
  /// Returns the distance in the world that is promised for a node whose translation is written.
  [[nodiscard]] double promised_distance() const { return promised_distance_; }

  /// Builds the filters, which is needed after each change of the stack.
  void build();
  /// Frees what `build` has made.
  void drop_filters();
  /// Samples the whole clip, at the keys of `played` too. Too many samples are an `Error`.
  [[nodiscard]] LimbSamples sample(const Margin& margin, std::span<const NodeSampler> played);
  /// Gives each node its placement and bound at one time, and says whether there is a solution.
  [[nodiscard]] bool sample_at(double time_s, std::span<Sample> nodes);

  // The members below report on the samples that have been taken.

  /// Takes out the first task that never had a solution, if there is one, and says why.
  [[nodiscard]] std::optional<std::pair<const Task*, SolveStatus>> drop_lasting_miss();
  [[nodiscard]] double residual_at_end();

 private:
  [[nodiscard]] NodeSampler first_motion(const Write& write, Tasks tasks, const StartPoses& starts,
                                         SceneCache& cache, ClipTracks& clip);
  void refuse_to_drop_travel(const Write& write, const NodeTracks& old, const Transform& rest);
  [[nodiscard]] Tolerance bound_now();
  void add_layer(Layer& layer);

  const Task& last_task_;
  const Scene& scene_;
  StackPose pose_;
  bool sets_length_ = false;
  std::vector<std::unique_ptr<Layer>> layers_;
  std::vector<std::unique_ptr<Motion>> filters_;
  Motion* top_ = nullptr;

  double max_error_rad_ = infinity;
  double promised_distance_ = 0.001;
  std::vector<double> portions_;  // Each node has this many of the margin's shares of the angle.
  Tolerance tightest_{infinity};  // The filters keep to this throughout.
  std::optional<Tolerance> still_bound_;
};

}  // namespace gltfaim
