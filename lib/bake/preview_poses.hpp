#pragma once

#include "constraint/guide.hpp"
#include "constraint/scene_cache.hpp"
#include "constraint/task.hpp"
#include "scene/pose.hpp"
#include "solve/solution.hpp"

namespace gltfaim {

/// A moment of a clip, which is one of the scene's or one that the rules make.
struct ClipMoment {
  std::string clip;
  double time_s = 0;
};

/// Returns the moment at which the edits change a clip most; none if they change no clip.
[[nodiscard]] std::optional<ClipMoment> most_changed_moment(const Solution& solution);

/// Gives `pose` the rest pose that the edits write.
void apply_rest_edits(const Edits& edits, RestPose& pose);

/// Returns the guides of a task's source, or of each of its instances, that have a solution.
[[nodiscard]] std::vector<AimGuide> guides_of(const Task& task, SceneCache& cache, Scene& scene,
                                              RestPose& pose);

/// A scene before and after its edits, posed for a picture.
struct PreviewPoses {
  /// Without a moment, the poses are the rest poses.
  PreviewPoses(const Plan& plan, Scene& scene, const Solution& solution,
               const std::optional<ClipMoment>& at);
  PreviewPoses(const PreviewPoses&) = delete;  // `after` points to `before`.
  PreviewPoses& operator=(const PreviewPoses&) = delete;

  RestPose before;
  RestPose after;
  /// Each source or instance has one, from the last of its rules that has a solution.
  std::vector<AimGuide> guides;
  std::vector<NodeId> changed;  ///< They are sorted by index.
  std::string moment;           ///< It reads like "Patrol at 4 s", and is empty at rest.
};

}  // namespace gltfaim
