#include "transform/workshop.hpp"

#include <algorithm>

namespace gltfaim {
namespace {

bool reads_vertex_normals(const Plan& plan) {
  return std::ranges::any_of(plan.tasks,
                             [](const Task& task) { return task.settings().alignment.smooth; });
}

}  // namespace

Workshop::Workshop(const Plan& plan, Scene& scene, RestPose& rest)
    : scene_(scene),
      rest_(rest),
      input_(scene),
      shapes_(scene, reads_vertex_normals(plan)),
      targets_(plan, scene, shapes_, rest) {}

Job Workshop::prepare_source(const Task& task) {
  const Settings& settings = task.settings();
  const bool has_mesh = scene_[task.source].mesh != none;
  Job job{&task, &scene_};
  if (reads_source_geometry(settings)) {
    job.geometry = task.turns_instances && has_mesh
                       ? &shapes_.geometry({shapes_.own_part(task.source, input_)})
                       : &shapes_.geometry(task.source, input_, [](NodeId) { return false; });
  }
  if (settings.alignment.normal.kind == Normal::Kind::face && has_mesh) {
    job.own_mesh = shapes_.own_part(task.source, input_).mesh;
  }
  return job;
}

Job Workshop::prepare(const Task& task) {
  rest_.freeze(scene_[task.source].parent);
  if (task.status != SolveStatus::solved) return {&task, &scene_};
  Job job = prepare_source(task);
  if (task.targets != none) job.targets = targets_.at_rest(task);
  if (task.up_node != none) rest_.freeze(scene_[task.up_node].parent);
  return job;
}

Job Workshop::prepare(const Task& task, const ClipTracks& timeline, AnimatedPose& playback) {
  playback.watch_frame(scene_[task.source].parent);
  for (NodeId node = task.subject(); node != task.source; node = scene_[node].parent) {
    playback.watch_input(node);
  }
  if (task.up_node != none) {
    task.settings().aiming.world_up.axis ? playback.watch_frame(task.up_node)
                                         : playback.watch_origin(task.up_node);
  }
  Job job = prepare_source(task);
  if (task.targets != none) job.targets = targets_.in_clip(task, timeline, playback);
  return job;
}

}  // namespace gltfaim
