#include "transform/target_store.hpp"

#include <algorithm>

namespace gltfaim {
namespace {

bool pick_alike(const Settings& a, const Settings& b) {
  return a.aims() == b.aims() && a.pick == b.pick && a.aiming.at == b.aiming.at &&
         a.alignment.target_normal == b.alignment.target_normal;
}

}  // namespace

TargetStore::Measures& TargetStore::measures_of(const Task& task) {
  std::unique_ptr<Measures>& measures = measures_[task.targets];
  if (measures) return *measures;
  measures = std::make_unique<Measures>();

  const TargetSet& set = plan_.sets[task.targets];
  const auto leave_out = [&](NodeId node) {
    return scene_.hierarchy().is_listed(set.left_out, node);
  };
  for (const NodeId member : set.members) {
    rest_.freeze(set.reads == Reads::origin ? scene_[member].parent : member);
    if (set.reads < Reads::geometry) continue;
    measures->geometries.push_back(&shapes_.geometry(member, rest_, leave_out));
    measures->own_parts.push_back(scene_[member].mesh == none ? Part{nullptr}
                                                              : shapes_.own_part(member, rest_));
  }
  return *measures;
}

Targets TargetStore::open(const Task& task) {
  const TargetSet& set = plan_.sets[task.targets];
  Targets targets;
  targets.task_ = &task;
  targets.members_ = set.members;
  targets.is_joined_ = set.reads == Reads::joined_geometry;
  if (set.members.size() == 1 && set.reads < Reads::geometry) {
    rest_.freeze(set.reads == Reads::origin ? scene_[set.members[0]].parent : set.members[0]);
    return targets;
  }
  const Measures& measures = measures_of(task);
  targets.holds_source_ = scene_.hierarchy().is_listed(set.members, task.source);
  if (set.reads < Reads::geometry) return targets;
  targets.geometries_ = measures.geometries.data();
  targets.own_parts_ = measures.own_parts.data();
  return targets;
}

const Targets::Crowd& TargetStore::crowd_of(const Targets& targets) {
  const Settings& settings = targets.task_->settings();
  std::forward_list<Targets::Crowd>& crowds = measures_of(*targets.task_).crowds;
  for (const Targets::Crowd& crowd : crowds) {
    if (pick_alike(*crowd.settings, settings)) return crowd;
  }

  Targets::Crowd& crowd = crowds.emplace_front(Targets::Crowd{&settings});
  if (settings.pick == Settings::Pick::average) {
    crowd.sum = targets.sum_of_members(rest_);
    return crowd;
  }
  Box bounds;
  for (std::size_t member = 0; member < targets.members_.size(); ++member) {
    bounds.include(crowd.anchors.emplace_back(targets.anchor_of(member, rest_)));
  }
  if (std::ranges::all_of(crowd.anchors, is_finite)) {
    crowd.tree.emplace(crowd.anchors.size(), bounds, [&](std::size_t member) {
      return Box{crowd.anchors[member], crowd.anchors[member]};
    });
  }
  return crowd;
}

Floor TargetStore::floor_of(const Targets& targets, std::size_t begin, std::size_t end) {
  std::vector<Part> parts;
  for (std::size_t member = begin; member < end; ++member) {
    const Affine world = rest_.world(targets.members_[member]);
    for (const Part& part : targets.geometries_[member]->parts()) {
      parts.push_back({part.mesh, world * part.placement});
    }
  }
  Floor floor{Surface(std::move(parts), trees_)};
  if (end - begin != 1) return floor;

  floor.carrier = targets.members_[begin];
  floor.from_rest = invert(rest_.world(floor.carrier)).value_or(Affine{Mat3(0)});
  return floor;
}

Targets TargetStore::at_rest(const Task& task) {
  Targets targets = open(task);
  if (targets.members_.size() > 1 && !targets.is_joined_) targets.crowd_ = &crowd_of(targets);
  if (targets.needs_floors()) {
    std::vector<Floor>& joined = measures_of(task).joined;
    if (joined.empty()) joined.push_back(floor_of(targets, 0, targets.members_.size()));
    targets.floors_ = joined;
  }
  return targets;
}

Targets TargetStore::in_clip(const Task& task, const ClipTracks& timeline, AnimatedPose& playback) {
  const TargetSet& set = plan_.sets[task.targets];
  const auto may_move = [&](NodeId node) { return timeline.may_move(node); };
  if (std::ranges::none_of(set.members, may_move)) return at_rest(task);

  Targets targets = open(task);
  targets.moves_ = true;
  for (const NodeId member : set.members) {
    set.reads == Reads::origin ? playback.watch_origin(member) : playback.watch_frame(member);
  }
  if (targets.needs_floors()) {
    Measures& measures = measures_of(task);
    std::vector<Floor>& apart = set.members.size() == 1 ? measures.joined : measures.apart;
    while (apart.size() < set.members.size()) {
      apart.push_back(floor_of(targets, apart.size(), apart.size() + 1));
    }
    targets.floors_ = apart;
  }
  return targets;
}

}  // namespace gltfaim
