#pragma once

#include "constraint/layer.hpp"
#include "constraint/scene_cache.hpp"
#include "gltf/edits.hpp"
#include "solve/clip_table.hpp"

namespace gltfaim {

/// Gives `pose` the rest pose that the edits write.
void apply_rest_edits(const Edits& edits, RestPose& pose);

/// One clip, as a viewer plays it before the edits and after them. It is not thread-safe.
class EditedClip {
 public:
  /// `name` is that of a clip of the scene or of one that the edits add. Any other is an `Error`.
  EditedClip(const std::string& name, const Plan& plan, const ClipTable& clips, Scene& scene,
             const Edits& edits);

  [[nodiscard]] const Plan& plan() const { return plan_; }
  [[nodiscard]] Scene& scene() const { return scene_; }
  [[nodiscard]] const Edits& edits() const { return edits_; }
  [[nodiscard]] const std::string& name() const { return edit_.name; }
  [[nodiscard]] TimeSpan span() const { return span_; }
  [[nodiscard]] ClipTracks& before() { return *before_; }
  [[nodiscard]] ClipTracks& after() { return *after_; }
  /// Says whether the task has a bearing on this clip: it writes the clip or the rest pose.
  [[nodiscard]] bool shows(const Task& task) const;

 private:
  friend class GuidePlayer;

  const Plan& plan_;
  const ClipTable& clips_;
  Scene& scene_;
  const Edits& edits_;
  ClipTable::Index index_;
  ClipEdit edit_;
  TimeSpan span_;
  RestPose rest_before_;
  RestPose rest_after_;
  SceneCache cache_;
  std::optional<ClipTracks> before_;
  std::optional<ClipTracks> after_;
};

/// Tells where a task wants its source to point, at any moment of the edited clip.
class GuidePlayer {
 public:
  /// The task does not turn instances.
  GuidePlayer(const Task& task, EditedClip& clip);
  GuidePlayer(const GuidePlayer&) = delete;  // The layer refers to the pose.
  GuidePlayer& operator=(const GuidePlayer&) = delete;

  /// Returns nothing where the task has no solution, or has been faded out.
  [[nodiscard]] std::optional<AimGuide> at(double time_s);

 private:
  StackPose pose_;
  std::optional<Layer> layer_;
};

}  // namespace gltfaim
