#include "modes/limbs/plant.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "constraint/scene_cache.hpp"
#include "constraint/task_binder.hpp"
#include "rules/key_checker.hpp"
#include "rules/key_values.hpp"
#include "scene/axes.hpp"
#include "scene/skeleton.hpp"

namespace gltfaim {
namespace {

/// Returns the nearest node above a leg that carries the hips, the head and all legs.
NodeId body_in_skeleton(NodeId leg, const Skeleton& skeleton, Nodes feet, const Scene& scene) {
  const Hierarchy& hierarchy = scene.hierarchy();
  NodeId body = scene[leg].parent;
  const auto include = [&](NodeId node) {
    while (node != none && body != none && !hierarchy.contains(body, node))
      body = scene[body].parent;
  };
  using enum Bone;
  for (const Bone role : {hips, head, left_upper_leg, right_upper_leg})
    include(skeleton.bones[role]);
  for (const NodeId foot : hierarchy.within(skeleton.root(), feet)) {
    if (hierarchy.is_listed(skeleton.nodes, foot)) include(foot);
  }
  return body;
}

/// A figure with no skeleton has no roles, so its body is the nearest node with another foot too.
NodeId body_of_figure(NodeId foot, Nodes feet, const Scene& scene) {
  NodeId body = foot;
  while (body != none && scene.hierarchy().within(body, feet).size() < 2) body = scene[body].parent;
  return body;
}

/// Returns the node that raises and lowers a leg's character, or `none` after an error.
NodeId bind_body(const Task& task, const LimbJoints& leg, TaskBinder& binder) {
  Scene& scene = binder.scene();
  const Nodes feet = binder.sources();
  const auto refuse = [&](const std::string& message, const char* hint) {
    binder.refuse(
        task.rule->at, [&] { return message; }, hint);
    return none;
  };
  if (const Nodes on_leg = scene.hierarchy().within(leg.upper, feet); on_leg.size() > 1) {
    return refuse(fmt::format("{} and {} are both on the leg {}", scene.label(on_leg[0]),
                              scene.label(on_leg[1]), scene.label(leg.upper)),
                  "select one foot of each leg, as in {bone: [leftFoot, rightFoot]}");
  }

  NodeId body = scene[leg.upper].parent;
  if (const Skeleton* skeleton = scene.skeletons().containing(leg.upper)) {
    body = body_in_skeleton(leg.upper, *skeleton, feet, scene);
  } else if (feet.size() > 1) {
    body = body_of_figure(leg.end, feet, scene);
    const auto is_apart = [&](NodeId foot) { return body_of_figure(foot, feet, scene) != body; };
    if (body != none && std::ranges::any_of(scene.hierarchy().within(body, feet), is_apart)) {
      return refuse(fmt::format("the feet below {} hang from different nodes, and no skeleton says "
                                "which of them belong to one body",
                                scene.label(body)),
                    "give the legs of each body one parent, or a skin");
    }
  }
  if (body != none) return body;
  return refuse(fmt::format("no one node carries the leg {} and the rest of its body",
                            scene.label(leg.upper)),
                "plant moves that node up and down; give the hips, legs and head a common parent");
}

// clang-format off
constexpr std::array plant_keys = std::to_array<Key>({
    {"floor", "HEIGHT", "that of the node above the skeleton, else 0",
     "The world height of the flat ground that the clip was made on.", R"({"type": "number"})",
     [](Value v, Plant& s) { s.floor = read_number(v); }},
});
// clang-format on

}  // namespace

Mode plant_mode() {
  return {
      .name = "plant",
      .make_settings = make_settings<Plant>,
      .keys = {LimbConstraint::keys(), plant_keys},
      .refused_keys = {"pick", "pivot", "limit", "rest"},
      .purpose = "Puts the feet of a clip that was made on flat ground onto a slope or stairs."};
}

Plant::Plant() {
  SurfaceQuery& surface = query.surface.emplace();
  surface.normal.kind = Normal::Kind::below;
  surface.reads_heights = true;
}

void Plant::check(const KeyChecker& keys) const {
  Constraint::check(keys);
  const Target::Kind target = keys.rule().target.kind;
  keys.refuse_if(target != Target::Kind::nodes && target != Target::Kind::absent, "target",
                 "feet need a surface to stand on", "give the nodes of the ground");
}

NodeId Plant::floor_node(NodeId body, NodeId foot, Scene& scene) const {
  if (floor) return none;
  const Skeleton* skeleton = scene.skeletons().character_of(foot);
  const NodeId hips = skeleton == nullptr ? none : skeleton->bones[Bone::hips];
  NodeId node = scene[hips != none ? hips : body].parent;
  while (node != none && scene.is(node, Kind::joint)) node = scene[node].parent;
  return node;
}

void Plant::bind(Task& task, TaskBinder& binder) const {
  const std::optional<LimbJoints> leg = bind_limb(task, binder);
  const NodeId body = leg ? bind_body(task, *leg, binder) : none;
  if (body == none) return;
  binder.write({.node = body, .translation = true});
  binder.join_limbs();

  const NodeId node = floor_node(body, task.source, binder.scene());
  if (node == none || node == body) return;
  if (binder.scene().hierarchy().contains(body, node)) {
    binder.write({node});
  } else {
    binder.read({node, Reads::origin});
  }
}

double Plant::rest_height(const LimbJoints& leg, NodeId floor_node, const Pose& pose) const {
  const Vec3 knee = pose.origin(leg.lower);
  const Vec3 foot = pose.origin(leg.end);
  const double level = floor_node == none ? floor.value_or(0) : pose.origin(floor_node).y;
  return (foot.y - level) / (distance(pose.origin(leg.upper), knee) + distance(knee, foot));
}

void Plant::prepare(Job& job, SceneCache& cache) const {
  // A rest pose that does not stand on the floor says nothing, and a person's ankle stands in.
  constexpr double usual_ankle_height = 0.1;
  constexpr double highest_ankle = 0.6;
  const Task& task = *job.task;
  Body body{.floor_node = floor_node(task.writes[0].node, task.source, cache.scene())};
  for (const LimbJoints& leg : limbs_of(task)) {
    const double height = rest_height(leg, body.floor_node, cache.input());
    body.legs.push_back({TwoBones(leg, task, cache.scene()),
                         height > -0.01 && height < highest_ankle ? height : usual_ankle_height});
  }
  job.mode_data = std::move(body);
}

void Plant::describe(const Job& job, const Pose& pose, Notes& notes) const {
  LimbConstraint::describe(job, pose, notes);
  const Scene& scene = *job.scene;
  notes.push_back({"body", scene.label(job.task->writes[0].node) + " rises and sinks"});
  const NodeId node = std::any_cast<const Body&>(job.mode_data).floor_node;
  notes.push_back({"floor", node == none ? "y = " + number_text(floor.value_or(0))
                                         : "the height of " + scene.label(node)});
}

Explanation Plant::explain(SolveStatus status, const Task& task, Scene& scene) const {
  if (status != SolveStatus::no_surface) return LimbConstraint::explain(status, task, scene);
  return {"the target has no surface below or above any foot of its body",
          "move the character over the ground"};
}

void Plant::advise(const Task& task, bool /*is_changed*/, SceneCache& cache, Log& log) const {
  constexpr double clearly_below = -0.5;
  Scene& scene = cache.scene();
  if (floor) return;
  const NodeId node = floor_node(task.writes[0].node, task.source, scene);
  const auto is_buried = [&](const LimbJoints& leg) {
    return rest_height(leg, node, cache.input()) < clearly_below;
  };
  if (!std::ranges::all_of(limbs_of(task), is_buried)) return;
  log.warning("feet that are below their floor", [&] {
    return task.rule->at.describe(
        fmt::format("{} rests far below the floor, which is at {}, so it will be as far below the "
                    "ground",
                    scene.label(task.source),
                    node == none ? "y = 0" : "the height of " + scene.label(node)),
        fmt::format("give the height of the soles as 'floor'; the ankle is at {}",
                    number_text(cache.input().origin(task.source).y)));
  });
}

}  // namespace gltfaim
