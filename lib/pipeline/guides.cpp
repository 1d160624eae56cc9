#include "pipeline/guides.hpp"

#include <algorithm>

#include "bake/preview_poses.hpp"
#include "preview/evenly_spaced.hpp"

namespace gltfaim {
namespace {

constexpr std::size_t most_guides_per_rule = 200;

Guide published(const AimGuide& guide, const Rule& rule) {
  const auto plain = [](const Vec3& v) { return Guide::Vector{v.x, v.y, v.z}; };
  const auto if_set = [&](const std::optional<Vec3>& v) {
    return v ? std::optional(plain(*v)) : std::nullopt;
  };
  return {.line = rule.at.line,
          .index = guide.node,
          .instance =
              guide.instance == none ? std::nullopt : std::optional<std::size_t>(guide.instance),
          .is_normal = guide.is_normal,
          .start_local = plain(guide.start_local),
          .axis_local = plain(guide.axis_local),
          .hinge_local = if_set(guide.hinge_local),
          .target_world = if_set(guide.target_world),
          .direction_world = if_set(guide.direction_world)};
}

}  // namespace

std::vector<Guide> list_guides(SolvedScene& solved) {
  RestPose pose(solved.scene);
  apply_rest_edits(solved.solution.edits, pose);
  SceneCache cache(solved.plan, solved.scene, pose);
  std::vector<Guide> guides;
  for (const std::span<const Task> tasks : solved.plan.by_rule) {
    std::vector<AimGuide> own;
    for (const Task& task : evenly_spaced(tasks, most_guides_per_rule)) {
      std::ranges::copy(guides_of(task, cache, solved.scene, pose), std::back_inserter(own));
    }
    for (const AimGuide& guide : evenly_spaced(own, most_guides_per_rule)) {
      guides.push_back(published(guide, *tasks[0].rule));
    }
  }
  return guides;
}

}  // namespace gltfaim
