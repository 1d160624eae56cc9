// This is the part of `TargetCache` that follows targets through a clip.

#include <algorithm>

#include "constraint/target_cache.hpp"
#include "scene/playback.hpp"

namespace gltfaim {

Nodes TargetCache::mesh_nodes_of(const Task& task, std::size_t member) {
  const TargetSet& set = plan_.sets[task.targets];
  const auto leave_out = [&](NodeId node) {
    return scene_.hierarchy().is_listed(set.left_out, node);
  };
  std::vector<std::vector<NodeId>>& known = measures_of(task).mesh_nodes;
  while (known.size() < set.members.size()) {
    known.push_back(shapes_.mesh_nodes(set.members[known.size()], leave_out));
  }
  return known[member];
}

const std::shared_ptr<TargetMotion>& TargetCache::motion_of(const Task& task, ClipTracks& clip) {
  std::shared_ptr<TargetMotion>& motion = measures_of(task).motion;
  if (motion && motion->clip == clip.serial()) return motion;
  motion = std::make_shared<TargetMotion>(TargetMotion{clip.serial()});

  const TargetSet& set = plan_.sets[task.targets];
  const auto is_still_skin = [&](NodeId node) {
    return scene_[node].skin != none &&
           std::ranges::none_of(scene_.joints(scene_[node].skin),
                                [&](NodeId joint) { return clip.may_move(joint); });
  };
  if (set.reads >= Reads::geometry) motion->members.resize(set.members.size());
  for (std::size_t member = 0; member < set.members.size(); ++member) {
    if (!clip.may_move(set.members[member])) continue;
    const Nodes meshes = motion->members.empty() ? Nodes() : mesh_nodes_of(task, member);
    if (!meshes.empty() && std::ranges::all_of(meshes, is_still_skin)) {
      motion->members[member].held_world = rest_.world(set.members[member]);
    } else {
      motion->moves_members = true;
    }
  }
  return motion;
}

void TargetCache::follow_boxes(const Task& task, ClipTracks& clip, TargetMotion& motion) {
  if (std::exchange(motion.are_boxes_known, true)) return;
  for (std::size_t member = 0; member < motion.members.size(); ++member) {
    const NodeId top = plan_.sets[task.targets].members[member];
    const Nodes meshes = mesh_nodes_of(task, member);
    const auto is_carried = [&](NodeId node) {
      return scene_[node].skin == none && clip.carrier_of(node) == clip.carrier_of(top);
    };
    if (motion.members[member].held_world || std::ranges::all_of(meshes, is_carried)) continue;
    MovingBox box(meshes, top, scene_, shapes_, rest_, clip);
    if (!box.changes_shape()) continue;
    motion.members[member].box = std::move(box);
    motion.changes_shapes = true;
  }
}

void TargetCache::follow_joined_box(const Task& task, ClipTracks& clip, TargetMotion& motion) {
  if (motion.joined_box) return;
  std::vector<NodeId> meshes;
  for (std::size_t member = 0; member < motion.members.size(); ++member) {
    std::ranges::copy(mesh_nodes_of(task, member), std::back_inserter(meshes));
  }
  motion.joined_box.emplace(meshes, none, scene_, shapes_, rest_, clip);
}

/// Members that move as one are searched as one, so tiles under a moving root cost what one does.
void TargetCache::follow_surfaces(const Targets& targets, ClipTracks& clip, TargetMotion& motion) {
  if (!motion.surfaces.empty()) return;
  std::map<NodeId, std::uint32_t> numbers;
  Grouping groups;
  for (std::size_t member = 0; member < targets.members_.size(); ++member) {
    const NodeId carrier =
        motion.members[member].held_world ? none : clip.carrier_of(targets.members_[member]);
    groups.push_back(numbers.emplace(carrier, numbers.size()).first->second);
  }
  const std::span<TargetSurface> surfaces = surfaces_of(targets, groups);
  motion.surfaces.resize(numbers.size());
  for (const auto& [carrier, number] : numbers) {
    motion.surfaces[number] = {&surfaces[number], carrier,
                               invert(rest_.world(carrier)).value_or(Affine{Mat3(0)})};
  }
}

/// Says whether the clip's tracks, as they are now, show where the task will find its pivot.
bool TargetCache::is_pivot_known(const Task& task) {
  if (last_to_displace_.empty()) {
    last_to_displace_.resize(scene_.size());
    for (const Task& other : plan_.tasks) {
      for (const Write& write : other.writes) {
        if (write.translation || other.is_limb()) last_to_displace_[write.node] = &other;
      }
    }
  }
  const Task* last = last_to_displace_[task.source];
  return task.anchor == scene_[task.source].parent && (last == nullptr || last < &task);
}

const PickPlanner* TargetCache::planner_of(const Targets& targets, ClipTracks& clip,
                                           TargetMotion& motion) {
  constexpr std::size_t most_links = 1'000'000;
  const Point& at = targets.query().point;
  for (const auto& [point, planner] : motion.planners) {
    if (point == at) return planner ? &*planner : nullptr;
  }
  std::optional<PickPlanner>& planner = motion.planners.emplace_back(at, std::nullopt).second;
  std::vector<PointPath> paths;
  std::size_t links = 0;
  for (std::size_t member = 0; member < targets.members_.size(); ++member) {
    Ball ball{at.local};
    if (!motion.members.empty() && motion.members[member].held_world) return nullptr;
    if (targets.reads_boxes()) {
      if (motion.members[member].box) return nullptr;
      // Which side of the box is its top depends on the pose.
      const Geometry& geometry = *targets.geometries_[member];
      const bool is_side = at.kind != Point::Kind::center && !geometry.box().empty();
      ball = {geometry.box_point(), is_side ? largest_part(geometry.box().size()) / 2 : 0};
    }
    links += paths.emplace_back(targets.members_[member], ball, scene_, rest_, clip).size();
    if (links > most_links) return nullptr;
  }
  return &planner.emplace(std::move(paths));
}

void TargetCache::plan_picks(Targets& targets, ClipTracks& clip, TargetMotion& motion,
                             AnimatedPose& pose) {
  constexpr double baked_path_error = 0.002;
  const Task& task = *targets.task_;
  const PickPlanner* planner = is_pivot_known(task) ? planner_of(targets, clip, motion) : nullptr;
  if (planner == nullptr) return;
  const auto is_excluded = [&](std::uint32_t member) { return targets.is_excluded(member); };
  const bool is_path_baked = last_to_displace_[task.source] != nullptr;
  PickPlan plan = planner->plan({task.source, {}, scene_, rest_, clip},
                                is_path_baked ? baked_path_error : 0, is_excluded);
  if (plan.members.empty()) return;
  pose.add_breakpoints(std::move(plan.switches_s));
  targets.picks_ = std::make_shared<const PickPlan>(std::move(plan));
}

Targets TargetCache::in_clip(const Task& task, ClipTracks& clip, AnimatedPose& pose) {
  const TargetSet& set = plan_.sets[task.targets];
  Targets targets = open(task);
  if (set.members.size() == 1 && set.reads < Reads::geometry) {
    watch(pose, set.members[0], set.reads);
    return targets;
  }

  const std::shared_ptr<TargetMotion>& motion = motion_of(task, clip);
  bool moves = motion->moves_members;
  if (targets.reads_joined_box()) {
    follow_joined_box(task, clip, *motion);
    motion->joined_box->watch(pose);
    moves = true;
  } else if (targets.reads_boxes()) {
    follow_boxes(task, clip, *motion);
    moves |= motion->changes_shapes;
  }
  if (!moves) targets = at_rest(task);
  if (targets.picks_nearest() && (moves || clip.may_move(task.source))) {
    plan_picks(targets, clip, *motion, pose);
  }
  targets.motion_ = motion;
  if (!moves || targets.reads_joined_box()) return targets;

  if (targets.needs_surfaces()) {
    follow_surfaces(targets, clip, *motion);
    use_surfaces(targets, motion->surfaces);
    for (const MovingSurface& surface : motion->surfaces) pose.watch_frame(surface.carrier);
    if (targets.reads_surface()) return targets;
  }
  const auto watch_member = [&](std::size_t member) {
    const TargetMotion::Member* own = motion->members.empty() ? nullptr : &motion->members[member];
    if (own == nullptr || !own->held_world) watch(pose, set.members[member], set.reads);
    if (own != nullptr && own->box && targets.reads_boxes()) own->box->watch(pose);
  };
  if (targets.picks_) std::ranges::for_each(targets.picks_->members, watch_member);
  for (std::size_t member = 0; !targets.picks_ && member < set.members.size(); ++member) {
    watch_member(member);
  }
  return targets;
}

}  // namespace gltfaim
