#include "bake/preview_poses.hpp"

#include <algorithm>
#include <ranges>
#include <set>

#include "solve/rest_step.hpp"

namespace gltfaim {
namespace {

/// Keeps the last guide of each source or instance.
std::vector<AimGuide> last_guides(const Plan& plan,
                                  FunctionRef<std::vector<AimGuide>(const Task&)> guides_for) {
  std::vector<AimGuide> guides;
  std::set<std::pair<NodeId, std::uint32_t>> guided;
  for (const Task& task : std::views::reverse(plan.tasks)) {
    const std::vector<AimGuide> own = guides_for(task);
    for (const AimGuide& guide : std::views::reverse(own)) {
      if (guided.emplace(guide.node, guide.instance).second) guides.push_back(guide);
    }
  }
  std::ranges::reverse(guides);
  return guides;
}

}  // namespace

std::vector<AimGuide> guides_of(const Task& task, SceneCache& cache, Scene& scene, RestPose& pose) {
  const Job job = cache.prepare(task);
  const std::unique_ptr<Solver> solver = task.constraint().make_solver(job, pose);
  std::vector<AimGuide> guides;
  const auto add = [&](const SolveInput& input, std::uint32_t instance) {
    solver->start_from(input);
    if (const Solved<SolveResult>& result = solver->solve())
      guides.emplace_back(result->guide).instance = instance;
  };
  if (task.turns_instances) {
    const std::vector<Transform>& instances = pose.instances(task.source);
    for (std::uint32_t i = 0; i < instances.size(); ++i) {
      add({pose.world(task.source), instances[i], task.constraint()}, i);
    }
  } else {
    RestInput storage;
    add(storage.of(task, scene, pose), none);
  }
  return guides;
}

PreviewPoses::PreviewPoses(const Plan& plan, Scene& scene, const Edits& edits)
    : before(scene), after(scene) {
  apply_rest_edits(edits, after);
  SceneCache cache(plan, scene, after);
  guides =
      last_guides(plan, [&](const Task& task) { return guides_of(task, cache, scene, after); });
}

PreviewPoses::PreviewPoses(EditedClip& clip, double at_s)
    : before(clip.scene()), after(clip.scene()), time_s(at_s) {
  apply_rest_edits(clip.edits(), after);
  clip.before().pose_at(time_s, before);
  clip.after().pose_at(time_s, after);
  after.set_input(before);
  SceneCache cache(clip.plan(), clip.scene(), after);
  guides = last_guides(clip.plan(), [&](const Task& task) {
    if (task.turns_instances) return guides_of(task, cache, clip.scene(), after);
    const std::optional<AimGuide> guide =
        clip.shows(task) ? GuidePlayer(task, clip).at(time_s) : std::nullopt;
    return guide ? std::vector{*guide} : std::vector<AimGuide>();
  });
}

}  // namespace gltfaim
