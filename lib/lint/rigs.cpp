#include "lint/rigs.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "constraint/constraint.hpp"
#include "core/error.hpp"
#include "scene/skeleton.hpp"

namespace gltfaim {
namespace {

const Outcome* outcome_of(NodeId node, const Solution& solution) {
  const auto found = std::ranges::lower_bound(solution.outcomes, node, {}, &Outcome::node);
  return found != solution.outcomes.end() && found->node == node ? &*found : nullptr;
}

/// Says whether the joint ends a bone that has skin. Hips and what carries them may move freely.
bool ends_a_bone(NodeId node, Scene& scene) {
  const NodeId parent = scene[node].parent;
  if (parent == none || (scene.vrm() == nullptr && !scene.is(node, Kind::joint))) return false;
  try {
    const Skeleton* skeleton = scene.skeletons().containing(node);
    if (skeleton == nullptr || scene.skeletons().containing(parent) != skeleton) return false;
    const NodeId hips = skeleton->bones[Bone::hips];
    return hips == none || !scene.hierarchy().contains(node, hips);
  } catch (const Error&) {
    return false;  // The rule itself reads no skin, so a damaged one must not fail it.
  }
}

void warn_of_stretched_bones(const Plan& plan, Scene& scene, const Solution& solution, Log& log) {
  std::set<NodeId> moved_in_clips;
  for (const ClipEdit& clip : solution.edits.clips) {
    for (const ChannelEdit& channel : clip.channels) {
      if (channel.property == Property::translation) moved_in_clips.insert(channel.node);
    }
  }
  for (const Task& task : plan.tasks) {
    if (!task.constraint().moves() || task.turns_instances || !ends_a_bone(task.source, scene))
      continue;
    const Outcome* outcome = outcome_of(task.source, solution);
    if (!moved_in_clips.contains(task.source) && (outcome == nullptr || !outcome->is_moved_at_rest))
      continue;
    log.warning("joints whose bones are stretched", [&] {
      return task.rule->at.describe(
          fmt::format("this rule moves the joint {} inside its skeleton, so the bone from {} is "
                      "stretched",
                      scene.label(task.source), scene.label(scene[task.source].parent)),
          task.constraint().query.surface
              ? "to put feet on the ground, use 'mode: plant', and for a hand 'mode: reach'"
              : "leave out 'pivot'; to start the line of sight elsewhere, give 'eye'");
    });
  }
}

void warn_of_lost_t_pose(const Vrm& vrm, const Scene& scene, const Solution& solution, Log& log) {
  std::set<const Rule*> warned;
  for (const auto& [role, node] : vrm.bones) {
    const Outcome* outcome = outcome_of(node, solution);
    if (outcome == nullptr || !outcome->is_turned_at_rest || !warned.insert(outcome->rule).second)
      continue;
    log.warning("rules that turn a VRM out of its T-pose", [&, &bone = node] {
      return outcome->rule->at.describe(
          fmt::format(
              "{} is a bone of a VRM, whose rest pose must be its T-pose; viewers will take "
              "the turned pose for that, and play every animation askew",
              scene.label(bone)),
          "bake the rule into a clip, such as that of a .vrma file, with 'bake: NAME'");
    });
  }
}

void warn_of_unplayed_clips(const Plan& plan, const Edits& edits, Log& log) {
  for (const ClipEdit& clip : edits.clips) {
    if (clip.clip || clip.channels.empty()) continue;
    const auto writer = std::ranges::find_if(plan.tasks, [&](const Task& task) {
      return place_in(task.writes, clip.channels.front().node) < task.writes.size();
    });
    if (writer == plan.tasks.end()) continue;
    log.warning("clips that VRM viewers will not play", [&] {
      return writer->rule->at.describe(
          fmt::format("the clip '{}' is added to a VRM avatar, and VRM viewers ignore the clips of "
                      "an avatar's own file",
                      clip.name),
          "they play .vrma files, so apply the rule to one of those");
    });
  }
}

}  // namespace

void warn_of_rig_faults(const Plan& plan, Scene& scene, const Solution& solution, Log& log) {
  const Vrm* vrm = scene.vrm();
  if (vrm == nullptr && scene.document().list("skins").empty()) return;
  warn_of_stretched_bones(plan, scene, solution, log);
  if (vrm == nullptr) return;
  warn_of_lost_t_pose(*vrm, scene, solution, log);
  if (vrm->format != Vrm::Format::animation) warn_of_unplayed_clips(plan, solution.edits, log);
}

}  // namespace gltfaim
