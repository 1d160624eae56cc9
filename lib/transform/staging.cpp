#include "transform/staging.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "transform/channels.hpp"

namespace gltfaim {
namespace {

void apply_rest_edits(const Edits& edits, RestPose& pose) {
  for (const NodeEdit& edit : edits.nodes) pose.place(edit.node, edit.placement);
  for (const InstanceEdit& edit : edits.instances) {
    std::vector<Transform>& instances = pose.instances(edit.node);
    for (std::size_t i = 0; 4 * i < edit.rotations.size(); ++i) {
      const float* v = &edit.rotations[4 * i];
      instances[i].placement.rotation = normalize(quat_from_xyzw({v[0], v[1], v[2], v[3]}));
    }
    for (std::size_t i = 0; 3 * i < edit.translations.size(); ++i) {
      const float* v = &edit.translations[3 * i];
      instances[i].placement.translation = {v[0], v[1], v[2]};
    }
  }
}

void play(RestPose& pose, NodeId node, Property property, const Track& track, double time_s) {
  Placement placement = pose.local(node).placement;
  std::size_t cursor = 0;
  if (property == Property::rotation) placement.rotation = track.rotation_at(time_s, cursor);
  if (property == Property::translation) placement.translation = track.vector_at(time_s, cursor);
  pose.place(node, placement);
}

const Stray* worst_stray(const Solution& solution) {
  const Stray* worst = nullptr;
  for (const Outcome& outcome : solution.outcomes) {
    const Stray* stray = outcome.stray.get();
    if (stray == nullptr || !stray->is_rewritten) continue;
    if (worst == nullptr || stray->angle_rad > worst->angle_rad) worst = stray;
  }
  return worst;
}

std::vector<Sight> find_sights(const Plan& plan, Scene& scene, RestPose& pose) {
  Workshop workshop(plan, scene, pose);
  std::vector<Sight> sights;
  for (const Task& task : plan.tasks) {
    const Job job = workshop.prepare(task);
    const auto add = [&](NodeId parent, const Transform& local, std::uint32_t instance) {
      Solver solver(job, pose, {pose.world(parent), local, task.settings()});
      const Solved<Goal>& goal = solver.solve();
      if (goal) sights.emplace_back(goal->sight).instance = instance;
    };
    if (task.turns_instances) {
      std::uint32_t index = 0;
      for (const Transform& instance : pose.instances(task.source))
        add(task.source, instance, index++);
    } else {
      add(scene[task.source].parent, pose.local(task.source), none);
    }
  }
  return sights;
}

}  // namespace

Staging::Staging(const Plan& plan, Scene& scene, const Solution& solution)
    : before(scene), after(scene) {
  apply_rest_edits(solution.edits, after);
  for (const Outcome& outcome : solution.outcomes) {
    if (outcome.is_changed()) changed.push_back(outcome.node);
  }

  if (const Stray* stray = worst_stray(solution)) {
    moment = fmt::format("{} at {:.3g} s", stray->clip, stray->time_s);
    const ClipEdit& edit = *std::ranges::find(solution.edits.clips, stray->clip, &ClipEdit::name);
    if (edit.clip) {
      const Clip& clip = scene.clips()[*edit.clip];
      for (const Channel& channel : clip.channels()) {
        const Track track = clip.read_track(channel, scene.accessors());
        for (RestPose* pose : {&before, &after})
          play(*pose, channel.node, channel.property, track, stray->time_s);
      }
    }
    for (const ChannelEdit& channel : edit.channels) {
      play(after, channel.node, channel.property, track_of(channel), stray->time_s);
    }
  }
  sights = find_sights(plan, scene, after);
}

}  // namespace gltfaim
