#include "modes/limbs/limb_constraint.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "constraint/task_binder.hpp"
#include "core/text.hpp"
#include "modes/limbs/two_bones.hpp"
#include "rules/key_values.hpp"
#include "scene/skeleton.hpp"

namespace gltfaim {
namespace {

/// Returns the roles of the two bones above a hand or a foot.
std::optional<std::pair<Bone, Bone>> limb_roles(std::optional<Bone> end) {
  using enum Bone;
  for (const Side side : both_sides) {
    if (end == on_side(left_hand, side))
      return std::pair{on_side(left_upper_arm, side), on_side(left_lower_arm, side)};
    if (end == on_side(left_foot, side))
      return std::pair{on_side(left_upper_leg, side), on_side(left_lower_leg, side)};
  }
  return std::nullopt;
}

bool is_ancestor(NodeId above, NodeId node, const Scene& scene) {
  return above != node && scene.hierarchy().contains(above, node);
}

std::string parentage(NodeId node, const Scene& scene) {
  const NodeId parent = scene[node].parent;
  return parent == none ? "it has no parent" : "its parent is " + scene.label(parent);
}

std::optional<LimbJoints> default_limb(const Task& task, TaskBinder& binder) {
  Scene& scene = binder.scene();
  const NodeId end = task.source;
  const auto refuse = [&](const std::string& message, const char* hint) {
    binder.refuse(
        task.rule->at, [&] { return message; }, hint);
    return std::nullopt;
  };

  if (const auto roles = limb_roles(scene.skeletons().role_of(end))) {
    const BoneMap& bones = scene.skeletons().containing(end)->bones;
    const LimbJoints limb{bones[roles->first], bones[roles->second], end};
    if (limb.upper != none && limb.lower != none) {
      if (is_ancestor(limb.upper, limb.lower, scene) && is_ancestor(limb.lower, end, scene))
        return limb;
      const NodeId loose = is_ancestor(limb.lower, end, scene) ? limb.lower : end;
      return refuse(
          fmt::format("{} is not below its {}, {}: {}", scene.label(loose),
                      roles->first >= Bone::left_upper_leg ? "leg" : "arm",
                      scene.label(loose == end ? limb.lower : limb.upper), parentage(loose, scene)),
          "turning the limb would leave it behind; export the rig with each bone parented to the "
          "one before");
    }
    const Bone missing = limb.upper == none ? roles->first : roles->second;
    return refuse(fmt::format("no '{}' bone was found above {}; {}", name_of(missing),
                              scene.label(end), parentage(end, scene)),
                  "name the two bones with 'joints: [upper, lower]'");
  }

  const NodeId lower = scene[end].parent;
  if (lower != none && scene[lower].parent != none)
    return LimbJoints{scene[lower].parent, lower, end};
  return refuse(fmt::format("{} needs two ancestors to bend, and has {}", scene.label(end),
                            lower == none ? "none" : "only " + scene.label(lower)),
                "the source is the end of the limb, such as a hand or a foot");
}

// clang-format off
constexpr std::array limb_keys = std::to_array<Key>({
    {"joints", "[UPPER, LOWER]", "those of a hand or foot, else the grandparent and parent",
     "The two ancestors that bend.",
     R"({"type": "array", "items": "@selector", "minItems": 2, "maxItems": 2})",
     [](Value v, LimbConstraint& s) {
       if (!v.is_list() || v.items().size() != 2) fail_expecting(v, "[upper, lower]");
       for (Value joint : v.items()) s.joints.push_back(read_template(joint));
     }},
});
// clang-format on

}  // namespace

std::span<const Key> LimbConstraint::keys() { return limb_keys; }

// Of the nodes that a task writes, only those of its limbs turn, and no limb lies inside another.
std::vector<LimbJoints> LimbConstraint::limbs_of(const Task& task) {
  std::vector<NodeId> turned;
  for (const Write& write : task.writes) {
    if (write.rotation) turned.push_back(write.node);
  }
  std::vector<LimbJoints> limbs;
  for (std::size_t i = 2; i < turned.size(); i += 3) {
    limbs.push_back({turned[i - 2], turned[i - 1], turned[i]});
  }
  return limbs;
}

std::vector<const Selector*> LimbConstraint::selectors() const {
  std::vector<const Selector*> all;
  all.reserve(joints.size());
  for (const Selector& joint : joints) all.push_back(&joint);
  return all;
}

std::optional<LimbJoints> LimbConstraint::bind_limb(const Task& task, TaskBinder& binder) const {
  const std::optional<LimbJoints> limb =
      joints.empty() ? default_limb(task, binder) : named_limb(task, binder);
  if (!limb) return std::nullopt;
  binder.write({limb->upper, true});
  binder.write({limb->lower, true});
  return limb;
}

/// A selector may match the bones of many limbs, of which one must carry the source.
std::optional<LimbJoints> LimbConstraint::named_limb(const Task& task, TaskBinder& binder) const {
  const Scene& scene = binder.scene();
  const auto find_above = [&](const Selector& selector, NodeId below) {
    const Nodes all = binder.find(selector, {.namesakes = true});
    std::vector<NodeId> above;
    for (NodeId node = scene[below].parent; node != none; node = scene[node].parent) {
      if (scene.hierarchy().is_listed(all, node)) above.push_back(node);
    }
    if (above.size() == 1) return above[0];
    const auto describe = [&] {
      const Nodes found = above.empty() ? all : Nodes(above);
      const auto label = [&](std::size_t i) { return scene.label(found[i]); };
      return fmt::format("this joint must be one ancestor of {}, and it matches {}{}",
                         scene.label(below), listed(found.size(), label),
                         above.empty() ? "; " + parentage(below, scene) : "");
    };
    if (!all.empty()) binder.refuse(selector.at, describe, "write 'joints: [upper, lower]'");
    return none;
  };
  const NodeId lower = find_above(joints[1], task.source);
  const NodeId upper = lower == none ? none : find_above(joints[0], lower);
  if (upper == none) return std::nullopt;
  return LimbJoints{upper, lower, task.source};
}

void LimbConstraint::describe(const Job& job, const Pose& /*pose*/, Notes& notes) const {
  const Scene& scene = *job.scene;
  for (const auto& [upper, lower, end] : limbs_of(*job.task)) {
    notes.push_back({"joints", fmt::format("{} and {} carry {}", scene.label(upper),
                                           scene.label(lower), scene.label(end))});
  }
}

Explanation LimbConstraint::explain(SolveStatus status, const Task& task, Scene& scene) const {
  if (status == SolveStatus::carries_target) {
    return {fmt::format("{} moves with it, and carries the target or the pole",
                        scene.label(task.writes[0].node)),
            "choose a node outside that"};
  }
  if (status != TwoBones::no_length) return Constraint::explain(status, task, scene);

  const RestPose pose(scene);
  const auto span_of = [&](const std::pair<NodeId, NodeId>& bone) {
    return distance(pose.origin(bone.first), pose.origin(bone.second));
  };
  std::vector<std::pair<NodeId, NodeId>> bones;
  for (const auto& [upper, lower, end] : limbs_of(task)) {
    bones.insert(bones.end(), {{upper, lower}, {lower, end}});
  }
  const auto [from, to] = std::ranges::min(bones, {}, span_of);
  return {fmt::format("the bone from {} to {} has no length", scene.label(from), scene.label(to)),
          "name two bones that have one with 'joints: [upper, lower]'"};
}

}  // namespace gltfaim
