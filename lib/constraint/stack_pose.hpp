#pragma once

#include "constraint/task.hpp"
#include "scene/playback.hpp"

namespace gltfaim {

/// One moment of a clip, as the tasks of a stack see it: the limb that they write, which they
/// change in turn, and the rest of the scene, which they read.
class StackPose {
 public:
  /// `limb` is connected, and has its parents first. Give each of its nodes a motion with
  /// `start_from` before the first `seek`.
  StackPose(std::vector<Write> limb, const Scene& scene, ClipTracks& clip,
            const TimeSpan& time_span);

  struct Ancestor {
    NodeId node;
    NodeTracks tracks;
  };

  /// The clip plays for this long. A filter may lengthen it.
  TimeSpan span;

  [[nodiscard]] std::span<const Write> limb() const { return limb_; }
  [[nodiscard]] AnimatedPose& scene_pose() { return scene_pose_; }
  [[nodiscard]] const AnimatedPose& scene_pose() const { return scene_pose_; }

  /// Sets the motions that the first task finds, one for each node, and returns those before.
  std::vector<NodeSampler> start_from(std::vector<NodeSampler> motions);
  [[nodiscard]] std::span<const NodeSampler> start() const { return start_; }
  /// Says whether the limb and its parent stand still until a task moves them.
  [[nodiscard]] bool is_still() const;

  /// Poses the scene, and the limb as the first task finds it.
  void seek(double time_s);
  [[nodiscard]] Transform& local(std::size_t place) { return locals_[place]; }
  [[nodiscard]] Affine parent_world(std::size_t place) const {
    return place == 0 ? *parent_world_ : limb_parent_world(place);
  }

  /// Returns the limb's ancestors that have tracks, the nearest first.
  [[nodiscard]] std::span<const Ancestor> moving_ancestors() const { return ancestors_; }
  /// Returns the nearest of them that travels, or `none`.
  [[nodiscard]] NodeId vehicle() const;
  /// Returns the tracks that move the limb before any task does, with those of its ancestors.
  [[nodiscard]] std::vector<const Track*> own_tracks() const;
  /// Returns the tracks of the limb and of all that is read.
  [[nodiscard]] std::vector<const Track*> tracks() const;

  /// Returns the start of the span, the keys of `tracks` after it, and `end_s`.
  [[nodiscard]] std::vector<double> breakpoints(std::span<const Track* const> tracks,
                                                double end_s) const;

 private:
  [[nodiscard]] Affine limb_parent_world(std::size_t place) const;

  std::vector<Write> limb_;
  const Scene& scene_;
  std::vector<Ancestor> ancestors_;
  AnimatedPose scene_pose_;
  const Affine* parent_world_;
  std::vector<NodeSampler> start_;
  std::vector<Transform> locals_;
};

}  // namespace gltfaim
