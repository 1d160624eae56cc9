#pragma once

#include "transform/solver.hpp"
#include "transform/target_store.hpp"

namespace gltfaim {

/// Does the part of each task that reads the file or fills a cache, on one thread, so that the
/// jobs that it hands out can be solved on many.
class Workshop {
 public:
  /// `rest` must be final for all that a task depends on by the time that task is prepared.
  Workshop(const Plan& plan, Scene& scene, RestPose& rest);

  [[nodiscard]] Scene& scene() const { return scene_; }
  [[nodiscard]] RestPose& rest() const { return rest_; }
  /// The rest pose as the file has it.
  [[nodiscard]] RestPose& input() { return input_; }

  [[nodiscard]] Job prepare(const Task& task);
  /// For solving in `playback`, which is told what to watch.
  [[nodiscard]] Job prepare(const Task& task, const ClipTracks& timeline, AnimatedPose& playback);

 private:
  [[nodiscard]] Job prepare_source(const Task& task);

  Scene& scene_;
  RestPose& rest_;
  RestPose input_;
  Shapes shapes_;
  TargetStore targets_;
};

}  // namespace gltfaim
