#include "constraint/target_cache.hpp"

#include <algorithm>

namespace gltfaim {
namespace {

bool pick_alike(const Constraint& a, const Constraint& b) {
  const auto normal_of = [](const TargetQuery& query) {
    return query.surface
               ? std::optional(std::pair(query.surface->normal, query.surface->at_centroid))
               : std::nullopt;
  };
  return a.pick == b.pick && a.query.point == b.query.point &&
         normal_of(a.query) == normal_of(b.query);
}

}  // namespace

void watch(AnimatedPose& pose, NodeId node, Reads reads) {
  if (reads == Reads::input) return pose.watch_input(node);
  if (reads == Reads::local) return pose.watch_local(node);
  reads == Reads::origin ? pose.watch_origin(node) : pose.watch_frame(node);
}

void TargetCache::freeze(NodeId node, Reads reads) {
  if (reads >= Reads::origin) rest_.freeze(reads == Reads::origin ? scene_[node].parent : node);
}

TargetCache::Measures& TargetCache::measures_of(const Task& task) {
  std::unique_ptr<Measures>& measures = measures_[task.targets];
  if (measures) return *measures;
  measures = std::make_unique<Measures>();

  const TargetSet& set = plan_.sets[task.targets];
  const auto leave_out = [&](NodeId node) {
    return scene_.hierarchy().is_listed(set.left_out, node);
  };
  for (const NodeId member : set.members) {
    freeze(member, set.reads);
    if (set.reads < Reads::geometry) continue;
    measures->geometries.push_back(&shapes_.geometry(member, rest_, leave_out));
    measures->own_parts.push_back(scene_[member].mesh == none ? Part{nullptr}
                                                              : shapes_.own_part(member, rest_));
  }
  return *measures;
}

Targets TargetCache::open(const Task& task) {
  const TargetSet& set = plan_.sets[task.targets];
  Targets targets;
  targets.task_ = &task;
  targets.members_ = set.members;
  targets.is_joined_ = set.reads == Reads::joined_geometry;
  if (set.members.size() == 1 && set.reads < Reads::geometry) {
    freeze(set.members[0], set.reads);
    return targets;
  }
  const Measures& measures = measures_of(task);
  targets.holds_source_ = scene_.hierarchy().is_listed(set.members, task.source);
  if (set.reads < Reads::geometry) return targets;
  targets.geometries_ = measures.geometries.data();
  targets.own_parts_ = measures.own_parts.data();
  return targets;
}

const Targets::TargetIndex& TargetCache::index_of(const Targets& targets) {
  const Constraint& constraint = targets.task_->constraint();
  std::forward_list<Targets::TargetIndex>& indices = measures_of(*targets.task_).indices;
  for (const Targets::TargetIndex& index : indices) {
    if (pick_alike(*index.constraint, constraint)) return index;
  }

  Targets::TargetIndex& index = indices.emplace_front(Targets::TargetIndex{&constraint});
  if (constraint.pick == Settings::Pick::average) {
    index.sum = targets.sum_of_members(rest_);
    return index;
  }
  Box bounds;
  for (std::size_t member = 0; member < targets.members_.size(); ++member) {
    bounds.include(index.anchors.emplace_back(targets.anchor_of(member, rest_)));
  }
  if (std::ranges::all_of(index.anchors, is_finite)) {
    index.tree.emplace(index.anchors.size(), bounds, [&](std::size_t member) {
      return Box{index.anchors[member], index.anchors[member]};
    });
  }
  return index;
}

void TargetCache::add_world_parts(const Targets& targets, std::size_t member,
                                  std::vector<Part>& parts) const {
  const Affine world = rest_.world(targets.members_[member]);
  for (const Part& part : targets.geometries_[member]->parts()) {
    parts.push_back({part.mesh, world * part.placement});
  }
}

std::span<TargetSurface> TargetCache::surfaces_of(const Targets& targets, const Grouping& groups) {
  const auto [entry, is_new] = measures_of(*targets.task_).surfaces.try_emplace(groups);
  if (!is_new) return entry->second;
  std::vector<std::vector<Part>> parts(groups.empty() ? 1 : std::ranges::max(groups) + 1);
  std::vector<std::vector<NodeId>> owners(parts.size());
  for (std::size_t member = 0; member < groups.size(); ++member) {
    add_world_parts(targets, member, parts[groups[member]]);
    owners[groups[member]].resize(parts[groups[member]].size(), targets.members_[member]);
  }
  for (std::size_t i = 0; i < parts.size(); ++i) {
    entry->second.push_back({Surface(std::move(parts[i]), trees_), std::move(owners[i])});
  }
  return entry->second;
}

/// Copies of a mesh share a tree but not a grid, so past a bound the trees have to serve.
void TargetCache::use_surfaces(Targets& targets, std::span<const MovingSurface> surfaces) {
  constexpr std::uint64_t most_copied_faces = 16'000'000;
  targets.surfaces_ = surfaces;
  const std::optional<SurfaceQuery>& query = targets.query().surface;
  if (!query || !query->reads_heights || surfaces.size() != 1 || surfaces[0].at_rest->grid) return;
  std::span<const Part> parts = surfaces[0].at_rest->surface.parts();
  std::uint64_t faces = 0;
  std::uint64_t copied = 0;
  for (const Part& part : parts) {
    faces += part.mesh->faces.size();
    if (!meshes_in_grids_.insert(part.mesh).second) copied += part.mesh->faces.size();
  }
  const bool fits = faces <= HeightGrid::most_faces && copied_faces_ + copied <= most_copied_faces;
  if (fits) copied_faces_ += copied;
  surfaces[0].at_rest->grid = std::make_unique<HeightGrid>(fits ? parts : parts.first(0));
}

Targets TargetCache::at_rest(const Task& task) {
  Targets targets = open(task);
  const std::size_t count = targets.members_.size();
  if (count > 1 && !targets.is_joined_) targets.index_ = &index_of(targets);
  if (targets.reads_joined_box()) {
    const Box*& box = measures_of(task).joined_box;
    std::vector<Part> parts;
    for (std::size_t i = 0; box == nullptr && i < count; ++i) add_world_parts(targets, i, parts);
    if (box == nullptr) box = &shapes_.geometry(std::move(parts)).box();
    targets.joined_box_ = box;
  } else if (targets.needs_surfaces()) {
    std::vector<MovingSurface>& still = measures_of(task).still_surfaces;
    if (still.empty()) still.push_back({surfaces_of(targets, Grouping(count)).data()});
    use_surfaces(targets, still);
  }
  return targets;
}

}  // namespace gltfaim
