#pragma once

#include <forward_list>
#include <memory>

#include "constraint/targets.hpp"
#include "scene/playback.hpp"
#include "scene/shapes.hpp"

namespace gltfaim {

/// Makes `pose` follow as much of a node as is read.
void watch(AnimatedPose& pose, NodeId node, Reads reads);

/// Measures each target set once, however many tasks use it. It is not thread-safe.
class TargetCache {
 public:
  TargetCache(const Plan& plan, Scene& scene, Shapes& shapes, RestPose& rest)
      : plan_(plan), scene_(scene), shapes_(shapes), rest_(rest), measures_(plan.sets.size()) {}

  /// All that the task's targets depend on must have been solved.
  [[nodiscard]] Targets at_rest(const Task& task);
  /// The targets are to be read in `pose`, which is told what to watch.
  [[nodiscard]] Targets in_clip(const Task& task, const ClipTracks& clip, AnimatedPose& pose);
  /// Makes it quick to read as much of a node at rest.
  void freeze(NodeId node, Reads reads);

 private:
  struct Measures {
    std::vector<const Geometry*> geometries;
    std::vector<Part> own_parts;
    std::forward_list<Targets::TargetIndex> indices;
    std::vector<MovingSurface> joined;  // It holds at most one.
    std::vector<MovingSurface> apart;
  };

  [[nodiscard]] Targets open(const Task& task);
  [[nodiscard]] Measures& measures_of(const Task& task);
  [[nodiscard]] const Targets::TargetIndex& index_of(const Targets& targets);
  [[nodiscard]] MovingSurface surface_of(const Targets& targets, std::size_t begin,
                                         std::size_t end);
  void use_surfaces(Targets& targets, std::span<MovingSurface> surfaces);

  const Plan& plan_;
  Scene& scene_;
  Shapes& shapes_;
  RestPose& rest_;
  FaceTrees trees_;
  std::uint64_t faces_in_grids_ = 0;
  std::vector<std::unique_ptr<Measures>> measures_;
};

}  // namespace gltfaim
