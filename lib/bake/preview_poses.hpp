#pragma once

#include "bake/edited_clip.hpp"

namespace gltfaim {

/// Returns the guides of a task's source, or of each of its instances, that have a solution.
[[nodiscard]] std::vector<AimGuide> guides_of(const Task& task, SceneCache& cache, Scene& scene,
                                              RestPose& pose);

/// A scene before and after its edits, posed for a picture.
struct PreviewPoses {
  /// Takes the rest poses.
  PreviewPoses(const Plan& plan, Scene& scene, const Edits& edits);
  PreviewPoses(EditedClip& clip, double at_s);
  PreviewPoses(const PreviewPoses&) = delete;  // `after` points to `before`.
  PreviewPoses& operator=(const PreviewPoses&) = delete;

  RestPose before;
  RestPose after;
  double time_s = 0;
  /// Each source or instance has one, from the last of its rules that has a solution.
  std::vector<AimGuide> guides;
};

}  // namespace gltfaim
