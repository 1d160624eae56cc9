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

/// Keeps the first two clips of different names, so that one is left whichever name is passed over.
class FirstClips {
 public:
  void add(const ClipEdit* clip) {
    if (first_ == nullptr) {
      first_ = clip;
    } else if (second_ == nullptr && clip != nullptr && clip->name != first_->name) {
      second_ = clip;
    }
  }

  void add(const FirstClips& others) {
    add(others.first_);
    add(others.second_);
  }

  [[nodiscard]] const ClipEdit* besides(std::optional<std::string_view> name) const {
    return first_ != nullptr && first_->name == name ? second_ : first_;
  }

 private:
  const ClipEdit* first_ = nullptr;
  const ClipEdit* second_ = nullptr;
};

/// Holds the clips that move one node.
struct NodeClips {
  FirstClips own;
  FirstClips origin;  // These two count the ancestors in.
  FirstClips frame;
};

std::vector<NodeClips> index_clips(const Scene& scene, std::span<const ClipEdit> clips) {
  std::vector<NodeClips> nodes(scene.size());
  for (const ClipEdit& clip : clips) {
    for (const ChannelEdit& channel : clip.channels) {
      nodes[channel.node].own.add(&clip);
      if (channel.property == Property::translation) nodes[channel.node].origin.add(&clip);
    }
  }
  for (const NodeId id : scene.hierarchy().order()) {
    NodeClips& node = nodes[id];
    node.frame = node.own;
    if (scene[id].parent == none) continue;
    node.frame.add(nodes[scene[id].parent].frame);
    node.origin.add(nodes[scene[id].parent].frame);
  }
  return nodes;
}

/// Finds a clip that moves a thing. Clips with the name `exempt` do not count.
class Movers {
 public:
  Movers(Scene& scene, std::span<const NodeClips> nodes, std::optional<std::string_view> exempt)
      : scene_(scene), nodes_(nodes), exempt_(exempt) {}

  [[nodiscard]] const ClipEdit* of(NodeId node, Reads what) const {
    if (what == Reads::input) return nullptr;
    if (what == Reads::local) return own(node);
    return what == Reads::origin ? nodes_[node].origin.besides(exempt_) : frame(node);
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
      const OfTargets one = set.reads >= Reads::geometry ? of_geometry(member, set)
                                                         : OfTargets{of(member, set.reads)};
      fill(found.clip, one.clip);
      if (found.loose_mesh == none) found = {found.clip, one.loose_mesh, one.loose_clip};
    }
    return found;
  }

 private:
  static void fill(const ClipEdit*& slot, const ClipEdit* clip) {
    if (slot == nullptr) slot = clip;
  }

  [[nodiscard]] const ClipEdit* own(NodeId node) const { return nodes_[node].own.besides(exempt_); }
  [[nodiscard]] const ClipEdit* frame(NodeId node) const {
    return nodes_[node].frame.besides(exempt_);
  }

  /// Returns a clip that moves a skin's joints at all, and one that moves them against `top`.
  [[nodiscard]] std::pair<const ClipEdit*, const ClipEdit*> of_skin(NodeId node, NodeId top) const {
    std::pair<const ClipEdit*, const ClipEdit*> found;
    for (const NodeId joint : scene_.joints(scene_[node].skin)) {
      fill(found.first, frame(joint));
      if (frame(top) == nullptr) fill(found.second, frame(joint));
      if (!scene_.hierarchy().contains(joint, top)) fill(found.second, own(joint));
    }
    return found;
  }

  [[nodiscard]] OfTargets of_geometry(NodeId top, const TargetSet& set) const {
    const Hierarchy& hierarchy = scene_.hierarchy();
    const auto has_mesh = [&](NodeId node) { return scene_[node].mesh != none; };
    OfTargets found{frame(top)};
    bool has_still_skin = false;
    bool has_carried_mesh = false;
    for (Nodes rest = hierarchy.subtree(top); !rest.empty() && !has_carried_mesh;) {
      const NodeId node = rest[0];
      const bool is_left_out = node != top && hierarchy.is_listed(set.left_out, node);
      const ClipEdit* loose = node == top || is_left_out ? nullptr : own(node);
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
  std::span<const NodeClips> nodes_;
  std::optional<std::string_view> exempt_;
  std::map<const TargetSet*, OfTargets> sets_;
};

}  // namespace

void warn_of_unsolved_motion(const Plan& plan, Scene& scene, const Edits& edits, Log& log) {
  if (scene.document().list("animations").empty() && edits.clips.empty()) return;
  const std::vector<ClipEdit> clips = outline_clips(scene, edits);
  const std::vector<NodeClips> nodes = index_clips(scene, clips);
  std::map<std::optional<std::string_view>, Movers> movers_by_own_clip;

  for (const Task& task : plan.tasks) {
    const Constraint& constraint = task.constraint();
    if (constraint.bake.kind == Bake::Kind::rest_only || task.status != SolveStatus::solved)
      continue;
    std::optional<std::string_view> own;
    if (const std::string* name = constraint.own_clip()) own = *name;
    Movers& movers = movers_by_own_clip.try_emplace(own, scene, nodes, own).first->second;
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
