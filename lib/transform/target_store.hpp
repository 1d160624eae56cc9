#pragma once

#include <forward_list>
#include <memory>

#include "scene/playback.hpp"
#include "scene/shapes.hpp"
#include "transform/targets.hpp"

namespace gltfaim {

/// Measures each target set once, however many tasks use it. Not thread-safe.
class TargetStore {
 public:
  TargetStore(const Plan& plan, Scene& scene, Shapes& shapes, RestPose& rest)
      : plan_(plan), scene_(scene), shapes_(shapes), rest_(rest), measures_(plan.sets.size()) {}

  /// All that the task's targets depend on must have been solved.
  [[nodiscard]] Targets at_rest(const Task& task);
  /// For reading in `playback`, which is told what to watch.
  [[nodiscard]] Targets in_clip(const Task& task, const ClipTracks& timeline,
                                AnimatedPose& playback);

 private:
  struct Measures {
    std::vector<const Geometry*> geometries;
    std::vector<Part> own_parts;
    std::forward_list<Targets::Crowd> crowds;
    std::vector<Floor> joined;  // One, or none yet.
    std::vector<Floor> apart;
  };

  [[nodiscard]] Targets open(const Task& task);
  [[nodiscard]] Measures& measures_of(const Task& task);
  [[nodiscard]] const Targets::Crowd& crowd_of(const Targets& targets);
  [[nodiscard]] Floor floor_of(const Targets& targets, std::size_t begin, std::size_t end);

  const Plan& plan_;
  Scene& scene_;
  Shapes& shapes_;
  RestPose& rest_;
  FaceTrees trees_;
  std::vector<std::unique_ptr<Measures>> measures_;
};

}  // namespace gltfaim
