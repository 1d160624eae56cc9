#include "scene/bone_finder.hpp"

#include <algorithm>
#include <unordered_map>

#include "scene/bone_spelling.hpp"

namespace gltfaim {
namespace {

/// The parts that an arm or a leg is spelled with, and the left roles that they fill.
struct LimbParts {
  BodyPart any, upper, lower, end_joint, end;
  Bone upper_role, lower_role, end_role;
};

constexpr LimbParts arm_parts{BodyPart::arm,        BodyPart::upper_arm, BodyPart::lower_arm,
                              BodyPart::wrist,      BodyPart::hand,      Bone::left_upper_arm,
                              Bone::left_lower_arm, Bone::left_hand};
constexpr LimbParts leg_parts{BodyPart::leg,        BodyPart::upper_leg, BodyPart::lower_leg,
                              BodyPart::ankle,      BodyPart::foot,      Bone::left_upper_leg,
                              Bone::left_lower_leg, Bone::left_foot};

/// Takes each role that a name gives outright, and then fills the gaps from the tree.
class BoneFinder {
 public:
  BoneFinder(Scene& scene, Nodes skeleton, FunctionRef<bool(NodeId)> moves_skin)
      : scene_(scene), hierarchy_(scene.hierarchy()), moves_skin_(moves_skin) {
    for (const NodeId node : skeleton) {
      BoneSpelling spelling = read_bone_name(scene[node].name);
      const auto parent = spellings_.find(scene[node].parent);
      if (spelling.side == Side::middle && parent != spellings_.end())
        spelling.side = parent->second.side;
      spellings_.emplace(node, spelling);
    }
    // A full Rigify rig has handles named "head" and "hips" that no vertex follows.
    const bool marks_deform_bones = std::ranges::any_of(skeleton, [&](NodeId node) {
      return spelling(node).is_deform && spelling(node).part == BodyPart::spine;
    });
    for (const NodeId node : skeleton) {
      const BoneSpelling& name = spelling(node);
      const bool is_doubtful = name.is_control || (marks_deform_bones && !name.is_deform);
      if (name.part != BodyPart::extra && (!is_doubtful || moves_skin(node)))
        candidates_.push_back(node);
    }
  }

  BoneMap find() && {
    for (const Side side : both_sides) {
      find_limb(arm_parts, side);
      find_limb(leg_parts, side);
      find_shoulder(side);
      find_toes(side);
      bones_[on_side(Bone::left_eye, side)] = named(BodyPart::eye, side);
    }
    find_hips();
    find_head();
    find_spine();
    // In a tangled rig, two searches can end at one node. It keeps the role that is listed first.
    const auto& nodes = bones_.nodes();
    for (std::size_t role = 0; role < nodes.size(); ++role) {
      if (std::ranges::count(std::span(nodes).first(role), nodes.at(role)) > 0)
        bones_[static_cast<Bone>(role)] = none;
    }
    return bones_;
  }

 private:
  [[nodiscard]] const BoneSpelling& spelling(NodeId node) const { return spellings_.at(node); }
  [[nodiscard]] bool is(NodeId node, BodyPart part) const {
    return node != none && spelling(node).part == part;
  }
  [[nodiscard]] bool is_above(NodeId top, NodeId node) const {
    return top != none && node != none && top != node && hierarchy_.contains(top, node);
  }

  /// Returns the nearest candidate above a node.
  [[nodiscard]] NodeId parent_of(NodeId node) const {
    do {
      node = scene_[node].parent;
      if (!spellings_.contains(node)) return none;
    } while (!hierarchy_.is_listed(candidates_, node));
    return node;
  }

  /// Returns the nearest candidate above a node that is not a twist bone.
  [[nodiscard]] NodeId limb_parent_of(NodeId node) const {
    do node = parent_of(node);
    while (node != none && spelling(node).is_twist);
    return node;
  }

  /// Returns the first candidate below a node that passes the test.
  [[nodiscard]] NodeId first_below(NodeId top, FunctionRef<bool(NodeId)> test) const {
    if (top == none) return none;
    const Nodes below = hierarchy_.within(top, candidates_).subspan(1);
    const auto found = std::ranges::find_if(below, test);
    return found == below.end() ? none : *found;
  }

  /// Returns the nearest candidate at or above both nodes.
  [[nodiscard]] NodeId fork_of(NodeId one, NodeId other) const {
    if (one == none || other == none) return none;
    while (one != none && !hierarchy_.contains(one, other)) one = parent_of(one);
    return one;
  }

  /// Climbs to the first of a run of bones that are spelled alike, such as "thigh" and "thigh.001".
  [[nodiscard]] NodeId first_of_run(NodeId node) const {
    for (NodeId above = parent_of(node);
         is(above, spelling(node).part) && spelling(above).side == spelling(node).side;
         above = parent_of(node))
      node = above;
    return node;
  }

  [[nodiscard]] NodeId last_of_run(NodeId node) const {
    const BodyPart part = spelling(node).part;
    for (const NodeId below : hierarchy_.within(node, candidates_)) {
      if (is(below, part) && is_above(node, below)) node = below;
    }
    return node;
  }

  /// Returns the likeliest bone of that part and side.
  [[nodiscard]] NodeId named(BodyPart part, Side side = Side::middle) const {
    std::vector<NodeId> found;
    std::ranges::copy_if(candidates_, std::back_inserter(found), [&](NodeId node) {
      return is(node, part) && spelling(node).side == side;
    });
    if (found.empty()) return none;
    if (hierarchy_.outermost(found).size() == 1) return found.front();
    return first_of_run(std::ranges::min(found, {}, [&](NodeId node) {
      const BoneSpelling& name = spelling(node);
      const auto below = hierarchy_.within(node, candidates_);
      return std::tuple{std::ranges::none_of(below, moves_skin_), name.is_twist, name.is_control,
                        !moves_skin_(node), name.other_words};
    }));
  }

  void find_limb(const LimbParts& parts, Side side) {
    NodeId upper = named(parts.upper, side);
    NodeId lower = named(parts.lower, side);
    NodeId end = named(parts.end, side);
    if (end == none) end = named(parts.end_joint, side);
    const auto if_in_limb = [&](NodeId node) {
      return node != none && spelling(node).side == side ? node : none;
    };
    const auto next_in_limb = [&](NodeId top) {
      return first_below(
          top, [&](NodeId node) { return is(node, parts.any) && !spelling(node).is_twist; });
    };

    // "Leg" is the shin in Mixamo's rig and the thigh in others, so its neighbours decide.
    if (lower == none && upper != none) lower = next_in_limb(upper);
    if (lower == none && end != none) {
      const NodeId above = if_in_limb(limb_parent_of(end));
      const bool has_two = above != none && if_in_limb(limb_parent_of(above)) != none;
      if (has_two && !is(above, parts.upper) && !is(limb_parent_of(above), BodyPart::shoulder))
        lower = above;
    }
    if (upper == none && lower != none) upper = if_in_limb(limb_parent_of(lower));
    if (upper == none) upper = named(parts.any, side);
    if (upper == lower) upper = none;
    if (lower == none) lower = next_in_limb(upper);
    if (end == none) end = next_in_limb(lower);

    bones_[on_side(parts.upper_role, side)] = upper;
    bones_[on_side(parts.lower_role, side)] = lower;
    bones_[on_side(parts.end_role, side)] = end;
  }

  void find_shoulder(Side side) {
    // Some rigs call the upper arm a shoulder, after the joint at its top.
    const NodeId shoulder = named(BodyPart::shoulder, side);
    if (shoulder != bones_[on_side(Bone::left_upper_arm, side)])
      bones_[on_side(Bone::left_shoulder, side)] = shoulder;
  }

  void find_toes(Side side) {
    NodeId& foot = bones_[on_side(Bone::left_foot, side)];
    NodeId& toes = bones_[on_side(Bone::left_toes, side)];
    toes = first_below(foot, [&](NodeId node) { return is(node, BodyPart::toes); });
    if (toes == none) toes = named(BodyPart::toes, side);
    if (toes != none || foot == none) return;
    if (const NodeId ankle = parent_of(foot); is(ankle, BodyPart::ankle)) {
      toes = std::exchange(foot, ankle);
    } else {
      toes = first_below(foot, [&](NodeId node) { return is(node, spelling(foot).part); });
    }
  }

  void find_hips() {
    NodeId hips = named(BodyPart::hips);
    const NodeId spine = named(BodyPart::spine);
    const NodeId fork = fork_of(bones_[Bone::left_upper_leg], bones_[Bone::right_upper_leg]);
    if (hips == none && fork != none && scene_.is(fork, Kind::joint)) hips = fork;
    if (hips == none && bones_[Bone::left_upper_leg] != none) hips = spine;
    bones_[Bone::hips] = hips;
  }

  /// Returns the bone that carries both arms. In an export of Rigify's deforming bones the arms
  /// hang elsewhere, and it is the last bone of the spine that starts below them.
  [[nodiscard]] NodeId arm_carrier() const {
    const NodeId left = bones_[Bone::left_upper_arm];
    const NodeId right = bones_[Bone::right_upper_arm];
    const NodeId fork = fork_of(left, right);
    const NodeId spine = named(BodyPart::spine);
    if (left == none || right == none || spine == none) return fork;
    if (fork != none && hierarchy_.contains(spine, fork)) return fork;

    const auto place = [&](NodeId node) {
      Vec3 point = zero;
      for (; spellings_.contains(node); node = scene_[node].parent)
        point = scene_[node].local.affine().point(point);
      return point;
    };
    const double height = distance(place(spine), (place(left) + place(right)) / 2.0);
    NodeId carrier = last_of_run(spine);
    while (carrier != spine && distance(place(spine), place(carrier)) > height)
      carrier = parent_of(carrier);
    return carrier;
  }

  void find_head() {
    NodeId head = named(BodyPart::head);
    NodeId neck = named(BodyPart::neck);
    const NodeId carrier = neck == none ? arm_carrier() : none;
    if (head == none && neck != none) head = last_of_run(neck);
    // Rigify numbers its neck and head as the top of the spine.
    if (head == none && is(carrier, BodyPart::spine)) {
      const NodeId top = last_of_run(carrier);
      if (top != carrier && parent_of(top) != carrier) head = top;
    }
    if (is_above(carrier, head)) {
      for (NodeId above = parent_of(head); above != carrier; above = parent_of(above)) neck = above;
    }
    bones_[Bone::neck] = neck;
    bones_[Bone::head] = head;
  }

  /// Lists the bones between the hips and the neck, from the bottom up.
  [[nodiscard]] std::vector<NodeId> trunk() const {
    const NodeId hips = bones_[Bone::hips];
    const NodeId neck = bones_[Bone::neck] != none ? bones_[Bone::neck] : bones_[Bone::head];
    NodeId top = neck == none ? none : parent_of(neck);
    if (top == none) top = arm_carrier();
    std::vector<NodeId> bones;
    for (NodeId node = top; node != none && node != hips && !is_above(node, hips);
         node = parent_of(node)) {
      if (hips != none || is(node, BodyPart::spine) || is(node, BodyPart::chest))
        bones.push_back(node);
    }
    std::ranges::reverse(bones);
    return bones;
  }

  void find_spine() {
    const std::vector<NodeId> bones = trunk();
    if (bones.empty()) {
      if (named(BodyPart::spine) != bones_[Bone::hips])
        bones_[Bone::spine] = named(BodyPart::spine);
      bones_[Bone::chest] = named(BodyPart::chest);
      return;
    }
    auto chest =
        std::ranges::find_if(bones, [&](NodeId node) { return is(node, BodyPart::chest); });
    if (chest == bones.end() && bones.size() > 1) chest = bones.begin() + std::ssize(bones) / 2;
    if (chest != bones.begin()) bones_[Bone::spine] = bones.front();
    if (chest == bones.end()) return;
    bones_[Bone::chest] = *chest;
    if (*chest != bones.back()) bones_[Bone::upper_chest] = bones.back();
  }

  Scene& scene_;
  const Hierarchy& hierarchy_;
  FunctionRef<bool(NodeId)> moves_skin_;
  std::unordered_map<NodeId, BoneSpelling> spellings_;
  std::vector<NodeId> candidates_;  // These nodes may have a role. They are in tree order.
  BoneMap bones_;
};

}  // namespace

BoneMap find_bones(Scene& scene, Nodes skeleton, FunctionRef<bool(NodeId)> moves_skin) {
  return BoneFinder(scene, skeleton, moves_skin).find();
}

}  // namespace gltfaim
