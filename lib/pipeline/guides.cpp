#include "pipeline/guides.hpp"

#include <algorithm>

#include "bake/preview_poses.hpp"

namespace gltfaim {
namespace {

constexpr std::size_t most_guides_per_rule = 200;

/// Returns at most `most` of the items, evenly spaced.
template <class Item>
std::vector<Item> thinned(std::span<const Item> items, std::size_t most) {
  const std::size_t count = std::min(items.size(), most);
  std::vector<Item> some;
  for (std::uint64_t i = 0; i < count; ++i) {
    some.push_back(items[static_cast<std::size_t>(i * items.size() / count)]);
  }
  return some;
}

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
  const std::vector<Task>& tasks = solved.plan.tasks;
  std::vector<Guide> guides;
  for (auto first = tasks.begin(); first != tasks.end();) {
    const Rule* rule = first->rule;
    const auto last =
        std::find_if(first, tasks.end(), [&](const Task& task) { return task.rule != rule; });
    std::vector<AimGuide> own;
    for (const Task& task : thinned<Task>({first, last}, most_guides_per_rule)) {
      std::ranges::copy(guides_of(task, cache, solved.scene, pose), std::back_inserter(own));
    }
    for (const AimGuide& guide : thinned<AimGuide>(own, most_guides_per_rule)) {
      guides.push_back(published(guide, *rule));
    }
    first = last;
  }
  return guides;
}

}  // namespace gltfaim
