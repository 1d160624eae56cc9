#include "transform/unsolved_motion.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "transform/clip_conflicts.hpp"

namespace gltfaim {
namespace {

/// The clips of the output, as far as they say what moves.
std::vector<ClipEdit> outline_clips(Scene& scene, const Edits& edits) {
  std::vector<ClipEdit> clips;
  for (const Clip& clip : scene.clips()) {
    ClipEdit& outline = clips.emplace_back(ClipEdit{clips.size(), clip.name()});
    for (const Channel& channel : clip.channels())
      outline.channels.push_back({channel.node, channel.property});
  }
  for (const ClipEdit& edit : edits.clips) {
    ClipEdit& outline =
        edit.clip ? clips[*edit.clip] : clips.emplace_back(ClipEdit{.name = edit.name});
    for (const ChannelEdit& channel : edit.channels)
      outline.channels.push_back({channel.node, channel.property});
  }
  return clips;
}

/// Finds a clip that moves a thing, passing over those named `exempt`.
class Movers {
 public:
  Movers(const Scene& scene, std::span<const ClipEdit> clips,
         std::optional<std::string_view> exempt)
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

  [[nodiscard]] const ClipEdit* of_source(const Task& task) const {
    return task.turns_instances ? nodes_[task.source].frame : nodes_[task.source].origin;
  }

  struct OfTargets {
    const ClipEdit* clip = nullptr;
    NodeId loose_mesh = none;  ///< In a target all of whose meshes move by themselves.
  };

  [[nodiscard]] OfTargets of_targets(const TargetSet& set) {
    const auto [known, is_new] = sets_.try_emplace(&set);
    OfTargets& found = known->second;
    for (const NodeId member : is_new ? set.members : Nodes()) {
      fill(found.clip, set.reads == Reads::origin ? nodes_[member].origin : nodes_[member].frame);
      if (set.reads >= Reads::geometry && found.loose_mesh == none)
        found.loose_mesh = loose_mesh(member, set);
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

  [[nodiscard]] NodeId loose_mesh(NodeId top, const TargetSet& set) const {
    const Hierarchy& hierarchy = scene_.hierarchy();
    const auto has_mesh = [&](NodeId node) { return scene_[node].mesh != none; };
    NodeId loose = none;
    for (Nodes rest = hierarchy.subtree(top); !rest.empty();) {
      const NodeId node = rest[0];
      const bool is_left_out = node != top && hierarchy.is_listed(set.left_out, node);
      const bool is_loose = node != top && !is_left_out && nodes_[node].own != nullptr;
      if (!is_left_out && !is_loose && has_mesh(node)) return none;
      if (is_loose && loose == none && std::ranges::any_of(hierarchy.subtree(node), has_mesh))
        loose = node;
      rest = rest.subspan(is_left_out || is_loose ? hierarchy.subtree(node).size() : 1);
    }
    return loose;
  }

  const Scene& scene_;
  std::vector<Clips> nodes_;
  std::map<const TargetSet*, OfTargets> sets_;
};

}  // namespace

void warn_of_unsolved_motion(const Plan& plan, Scene& scene, const Edits& edits, Log& log) {
  if (scene.document().list("animations").empty() && edits.clips.empty()) return;
  const std::vector<ClipEdit> clips = outline_clips(scene, edits);

  std::map<std::optional<std::string_view>, Movers> by_own_clip;

  for (const Task& task : plan.tasks) {
    const Settings& settings = task.settings();
    if (settings.bake.kind == Bake::Kind::rest_only || task.status != SolveStatus::solved) continue;
    std::optional<std::string_view> own;
    if (settings.has_own_clip()) own = settings.turning.clip;
    Movers& movers = by_own_clip.try_emplace(own, scene, clips, own).first->second;
    const auto targets =
        task.targets == none ? Movers::OfTargets{} : movers.of_targets(plan.sets[task.targets]);

    if (targets.loose_mesh != none) {
      log.warning("targets whose meshes move by themselves", [&] {
        const std::string mesh = scene.label(targets.loose_mesh);
        return task.rule->at.describe(
            fmt::format("a clip moves {} inside the target of {}, whose geometry is read at rest",
                        mesh, scene.label(task.source)),
            fmt::format("to follow it, make {} the target, with 'bake: all'", mesh));
      });
    }
    const ClipEdit* clip = targets.clip != nullptr ? targets.clip : movers.of_source(task);
    if (settings.bakes() || clip == nullptr) continue;
    log.warning("sources that will not follow in a clip", [&] {
      return task.rule->at.describe(
          fmt::format("the clip '{}' moves {}{}, and the rule is not solved in it", clip->name,
                      targets.clip != nullptr ? "the target of " : "", scene.label(task.source)),
          task.turns_instances ? "instances cannot be animated; add 'bake: none' to accept that"
                               : bake_choices(clip->name));
    });
  }
}

}  // namespace gltfaim
