#include "lint/unsolved_motion.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "lint/clip_conflicts.hpp"

namespace gltfaim {
namespace {

/// Returns the clips of the output, as far as they say what moves.
std::vector<ClipEdit> outline_clips(Scene& scene, const Edits& edits) {
  std::vector<ClipEdit> clips;
  for (const Clip& clip : scene.clips()) {
    ClipEdit& outline = clips.emplace_back(ClipEdit{clips.size(), clip.name()});
    for (const Channel& channel : clip.channels())
      outline.channels.push_back({channel.node, channel.property});
  }
  for (const ClipEdit& edit : edits.clips) {
    ClipEdit& outline = edit.clip && !edit.is_copy
                            ? clips[*edit.clip]
                            : clips.emplace_back(ClipEdit{.name = edit.name});
    for (const ChannelEdit& channel : edit.channels)
      outline.channels.push_back({channel.node, channel.property});
  }
  return clips;
}

/// Finds a clip that moves a thing, passing over those named `exempt`.
class Movers {
 public:
  Movers(Scene& scene, std::span<const ClipEdit> clips, std::optional<std::string_view> exempt)
      : scene_(scene), nodes_(scene.size()) {
    for (const ClipEdit& clip : clips) {
      if (clip.name == exempt) continue;
      for (const ChannelEdit& channel : clip.channels) {
        fill(nodes_[channel.node].own, &clip);
        if (channel.property == Property::translation) fill(nodes_[channel.node].origin, &clip);
      }
    }
    for (const NodeId id : scene.hierarchy().order()) {
      const ClipEdit* above = scene[id].parent == none ? nullptr : nodes_[scene[id].parent].frame;
      Clips& node = nodes_[id];
      node.frame = node.own;
      fill(node.frame, above);
      fill(node.origin, above);
    }
  }

  [[nodiscard]] const ClipEdit* of(NodeId node, Reads what) const {
    if (what == Reads::input) return nullptr;
    if (what == Reads::local) return nodes_[node].own;
    return what == Reads::origin ? nodes_[node].origin : nodes_[node].frame;
  }

  /// Returns a clip that moves the source, or else a node that the task reads, and that node.
  [[nodiscard]] std::pair<const ClipEdit*, NodeId> of_nodes(const Task& task) const {
    std::pair found{of(task.source, task.turns_instances ? Reads::frame : Reads::origin),
                    task.source};
    for (const Read& read : task.reads) {
      if (found.first == nullptr) found = {of(read.node, read.what), read.node};
    }
    return found;
  }

  struct OfTargets {
    const ClipEdit* clip = nullptr;  ///< It moves a target as a whole.
    /// These two are set if all meshes of a target move by themselves.
    NodeId loose_mesh = none;
    const ClipEdit* loose_clip = nullptr;
  };

  [[nodiscard]] OfTargets of_targets(const TargetSet& set) {
    const auto [known, is_new] = sets_.try_emplace(&set);
    OfTargets& found = known->second;
    for (const NodeId member : is_new ? set.members : Nodes()) {
      const OfTargets own = set.reads >= Reads::geometry ? of_geometry(member, set)
                                                         : OfTargets{of(member, set.reads)};
      fill(found.clip, own.clip);
      if (found.loose_mesh == none) found = {found.clip, own.loose_mesh, own.loose_clip};
    }
    return found;
  }

 private:
  struct Clips {
    const ClipEdit* own = nullptr;
    const ClipEdit* origin = nullptr;  // These two count the ancestors in.
    const ClipEdit* frame = nullptr;
  };

  static void fill(const ClipEdit*& slot, const ClipEdit* clip) {
    if (slot == nullptr) slot = clip;
  }

  /// Returns a clip that moves a skin's joints at all, and one that moves them against `top`.
  [[nodiscard]] std::pair<const ClipEdit*, const ClipEdit*> of_skin(NodeId node, NodeId top) const {
    std::pair<const ClipEdit*, const ClipEdit*> found;
    for (const NodeId joint : scene_.joints(scene_[node].skin)) {
      fill(found.first, nodes_[joint].frame);
      if (nodes_[top].frame == nullptr) fill(found.second, nodes_[joint].frame);
      if (!scene_.hierarchy().contains(joint, top)) fill(found.second, nodes_[joint].own);
    }
    return found;
  }

  [[nodiscard]] OfTargets of_geometry(NodeId top, const TargetSet& set) const {
    const Hierarchy& hierarchy = scene_.hierarchy();
    const auto has_mesh = [&](NodeId node) { return scene_[node].mesh != none; };
    OfTargets found{nodes_[top].frame};
    bool has_still_skin = false;
    bool has_carried_mesh = false;
    for (Nodes rest = hierarchy.subtree(top); !rest.empty() && !has_carried_mesh;) {
      const NodeId node = rest[0];
      const bool is_left_out = node != top && hierarchy.is_listed(set.left_out, node);
      const ClipEdit* loose = node == top || is_left_out ? nullptr : nodes_[node].own;
      rest = rest.subspan(is_left_out || loose != nullptr ? hierarchy.subtree(node).size() : 1);
      if (is_left_out) continue;
      if (loose == nullptr && has_mesh(node)) {
        const bool is_skinned = scene_[node].skin != none;
        const auto [moved, deformed] =
            is_skinned ? of_skin(node, top) : std::pair(found.clip, loose);
        loose = deformed;
        (is_skinned && moved == nullptr ? has_still_skin : has_carried_mesh) |= loose == nullptr;
      }
      if (loose != nullptr && found.loose_mesh == none &&
          std::ranges::any_of(hierarchy.subtree(node), has_mesh)) {
        found = {found.clip, node, loose};
      }
    }
    if (has_carried_mesh) return {found.clip};
    if (has_still_skin) return {found.loose_mesh == none ? nullptr : found.clip};
    return found;
  }

  Scene& scene_;
  std::vector<Clips> nodes_;
  std::map<const TargetSet*, OfTargets> sets_;
};

}  // namespace

void warn_of_unsolved_motion(const Plan& plan, Scene& scene, const Edits& edits, Log& log) {
  if (scene.document().list("animations").empty() && edits.clips.empty()) return;
  const std::vector<ClipEdit> clips = outline_clips(scene, edits);

  std::map<std::optional<std::string_view>, Movers> by_own_clip;

  for (const Task& task : plan.tasks) {
    const Constraint& constraint = task.constraint();
    if (constraint.bake.kind == Bake::Kind::rest_only || task.status != SolveStatus::solved)
      continue;
    std::optional<std::string_view> own;
    if (const std::string* name = constraint.own_clip()) own = *name;
    Movers& movers = by_own_clip.try_emplace(own, scene, clips, own).first->second;
    auto targets =
        task.targets == none ? Movers::OfTargets{} : movers.of_targets(plan.sets[task.targets]);

    if (constraint.query.point.is_on_box()) {
      if (targets.clip == nullptr) targets.clip = targets.loose_clip;
    } else if (targets.loose_mesh != none) {
      log.warning("targets whose meshes move by themselves", [&] {
        const std::string mesh = scene.label(targets.loose_mesh);
        return task.rule->at.describe(
            fmt::format("a clip moves {} inside the target of {}, whose surface is read at rest",
                        mesh, scene.label(task.source)),
            scene[targets.loose_mesh].skin != none
                ? "make one of its bones the target, or add 'bake: none' to accept that"
                : fmt::format("to follow it, make {} the target, with 'bake: all'", mesh));
      });
    }
    const auto moved =
        targets.clip != nullptr ? std::pair(targets.clip, task.source) : movers.of_nodes(task);
    const ClipEdit* clip = moved.first;
    if (constraint.bakes() || clip == nullptr) continue;
    log.warning("sources that will not follow in a clip", [&] {
      return task.rule->at.describe(
          fmt::format("the clip '{}' moves {}{}, and the rule is not solved in it", clip->name,
                      targets.clip != nullptr ? "the target of " : "", scene.label(moved.second)),
          task.turns_instances ? "instances cannot be animated; add 'bake: none' to accept that"
                               : bake_choices(clip->name));
    });
  }
}

}  // namespace gltfaim
