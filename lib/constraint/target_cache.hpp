#pragma once

#include <forward_list>
#include <memory>
#include <set>

#include "constraint/targets.hpp"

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
  [[nodiscard]] Targets in_clip(const Task& task, ClipTracks& clip, AnimatedPose& pose);
  /// Makes it quick to read as much of a node at rest.
  void freeze(NodeId node, Reads reads);

 private:
  /// For each member, it holds the number of the surface that the member is part of.
  using Grouping = std::vector<std::uint32_t>;

  struct Measures {
    std::vector<const Geometry*> geometries;
    std::vector<Part> own_parts;
    std::forward_list<Targets::TargetIndex> indices;
    const Box* joined_box = nullptr;
    std::map<Grouping, std::vector<TargetSurface>> surfaces;
    std::vector<MovingSurface> still_surfaces;
    std::vector<std::vector<NodeId>> mesh_nodes;
    std::shared_ptr<TargetMotion> motion;  // It is that of the last clip.
  };

  // These are in target_cache.cpp.
  [[nodiscard]] Targets open(const Task& task);
  [[nodiscard]] Measures& measures_of(const Task& task);
  [[nodiscard]] const Targets::TargetIndex& index_of(const Targets& targets);
  void add_world_parts(const Targets& targets, std::size_t member, std::vector<Part>& parts) const;
  [[nodiscard]] std::span<TargetSurface> surfaces_of(const Targets& targets,
                                                     const Grouping& groups);
  void use_surfaces(Targets& targets, std::span<const MovingSurface> surfaces);

  // These are in target_motion.cpp.
  [[nodiscard]] const std::shared_ptr<TargetMotion>& motion_of(const Task& task, ClipTracks& clip);
  [[nodiscard]] Nodes mesh_nodes_of(const Task& task, std::size_t member);
  void follow_boxes(const Task& task, ClipTracks& clip, TargetMotion& motion);
  void follow_joined_box(const Task& task, ClipTracks& clip, TargetMotion& motion);
  void follow_surfaces(const Targets& targets, ClipTracks& clip, TargetMotion& motion);
  [[nodiscard]] bool is_pivot_known(const Task& task);
  [[nodiscard]] const PickPlanner* planner_of(const Targets& targets, ClipTracks& clip,
                                              TargetMotion& motion);
  void plan_picks(Targets& targets, ClipTracks& clip, TargetMotion& motion, AnimatedPose& pose);

  const Plan& plan_;
  Scene& scene_;
  Shapes& shapes_;
  RestPose& rest_;
  FaceTrees trees_;
  std::set<const Mesh*> meshes_in_grids_;
  std::uint64_t copied_faces_ = 0;  // Grids hold this many faces of meshes that they had before.
  std::vector<std::unique_ptr<Measures>> measures_;
  std::vector<const Task*> last_to_displace_;  // It is filled in on first use, by node.
};

}  // namespace gltfaim
