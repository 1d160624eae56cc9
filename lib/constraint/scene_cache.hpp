#pragma once

#include <typeindex>

#include "constraint/solver.hpp"
#include "constraint/target_cache.hpp"

namespace gltfaim {

/// Does the part of each task that reads the file or fills a cache, on one thread, so that the
/// jobs that it hands out can be solved on many.
class SceneCache {
 public:
  /// `rest` must be final for all that a task depends on by the time that task is prepared.
  SceneCache(const Plan& plan, Scene& scene, RestPose& rest);

  [[nodiscard]] const Plan& plan() const { return plan_; }
  [[nodiscard]] Scene& scene() const { return scene_; }
  [[nodiscard]] RestPose& rest() const { return rest_; }
  /// Returns the rest pose as the file has it.
  [[nodiscard]] RestPose& input() { return input_; }
  [[nodiscard]] Shapes& shapes() { return shapes_; }

  /// Returns the geometry that a task turns, in the axes of its source, as the file has it.
  [[nodiscard]] const Geometry& source_geometry(const Task& task);

  /// Returns the one object of this type, in which a mode keeps what its tasks share.
  template <class Cache>
  [[nodiscard]] Cache& mode_cache() {
    std::shared_ptr<void>& cache = mode_caches_[typeid(Cache)];
    if (!cache) cache = std::make_shared<Cache>();
    return *static_cast<Cache*>(cache.get());
  }

  [[nodiscard]] Job prepare(const Task& task);
  /// The job is to be solved in `pose`, which is told what to watch.
  [[nodiscard]] Job prepare(const Task& task, ClipTracks& clip, AnimatedPose& pose);

 private:
  const Plan& plan_;
  Scene& scene_;
  RestPose& rest_;
  RestPose input_;
  Shapes shapes_;
  TargetCache targets_;
  std::map<std::type_index, std::shared_ptr<void>> mode_caches_;
};

}  // namespace gltfaim
