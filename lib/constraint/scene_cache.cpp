#include "constraint/scene_cache.hpp"

#include <algorithm>

namespace gltfaim {
namespace {

bool reads_vertex_normals(const Plan& plan) {
  return plan.has(
      [](const Constraint& rule) { return rule.query.surface && rule.query.surface->smooth; });
}

}  // namespace

SceneCache::SceneCache(const Plan& plan, Scene& scene, RestPose& rest)
    : plan_(plan),
      scene_(scene),
      rest_(rest),
      input_(scene),
      shapes_(scene, reads_vertex_normals(plan)),
      targets_(plan, scene, shapes_, rest) {}

const Geometry& SceneCache::source_geometry(const Task& task) {
  if (task.turns_instances && scene_[task.source].mesh != none) {
    return shapes_.geometry({shapes_.own_part(task.source, input_)});
  }
  return shapes_.whole_geometry(task.source, input_);
}

Job SceneCache::prepare(const Task& task) {
  rest_.freeze(task.anchor);
  Job job{&task, &scene_};
  if (task.status != SolveStatus::solved) return job;
  task.constraint().prepare(job, *this);
  if (task.targets != none) job.targets = targets_.at_rest(task);
  for (const Read& read : task.reads) targets_.freeze(read.node, read.what);
  return job;
}

Job SceneCache::prepare(const Task& task, ClipTracks& clip, AnimatedPose& pose) {
  Job job{&task, &scene_};
  task.constraint().prepare(job, *this);
  if (task.targets != none) job.targets = targets_.in_clip(task, clip, pose);
  for (const Read& read : task.reads) watch(pose, read.node, read.what);
  return job;
}

}  // namespace gltfaim
