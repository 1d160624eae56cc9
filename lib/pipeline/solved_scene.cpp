#include "pipeline/solved_scene.hpp"

#include <algorithm>

#include "bake/bake.hpp"
#include "core/error.hpp"
#include "lint/advice.hpp"
#include "lint/clip_conflicts.hpp"
#include "lint/rigs.hpp"
#include "lint/second_run.hpp"
#include "lint/unsolved_motion.hpp"
#include "lint/viewer_overrides.hpp"
#include "scene/lods.hpp"
#include "solve/bind.hpp"

namespace gltfaim {
namespace {

void refuse_overflow(const Document& document, const Edits& edits) {
  const auto check = [&](NodeId node, const std::vector<float>& values) {
    if (std::ranges::all_of(values, [](float value) { return std::isfinite(value); })) return;
    document.json_of(node).fail("the node's new translation is too large to store in 32 bits",
                                "look for a tiny scale above the node, or a huge one below it");
  };
  for (const InstanceEdit& edit : edits.instances) check(edit.node, edit.translations);
  for (const ClipEdit& clip : edits.clips) {
    for (const ChannelEdit& edit : clip.channels) {
      if (edit.property == Property::translation) check(edit.node, edit.values);
    }
  }
}

/// Works out every edit that a plan asks for. The edits are of no use once an error is logged.
Solution solve_plan(const Plan& plan, const ClipTable& clips, Scene& scene, Log& log) {
  const Schedule schedule(plan, scene);
  RestPose rest(scene);
  SceneCache cache(plan, scene, rest);
  Solution solution;
  ResultLog results(plan, scene, solution.outcomes, log);

  const StartPoses starts = solve_rest_pose(schedule, cache, results);
  collect_rest_edits(solution, cache);
  if (log.error_count() == 0) {
    solution.edits.clips = bake_clips(schedule, clips, starts, cache, results);
    results.finish();
  }
  give_advice(plan, cache, results, log);
  if (log.error_count() == 0) warn_of_second_run(solution, cache, log);
  return solution;
}

}  // namespace

std::string scene_name(const fs::path& path) { return path.empty() ? "scene" : path.string(); }

Resources resources_for(const fs::path& path, const Options& options) {
  if (path.empty()) return {std::nullopt, {}};
  std::vector<fs::path> allowed{os::working_folder()};
  for (const fs::path& folder : options.allow_read) allowed.push_back(real_path(folder));
  return {folder_of(path), std::move(allowed)};
}

SolvedScene::SolvedScene(const Blob& file, const fs::path& path, const RuleSet& rules,
                         const Options& options, Log& log)
    : scene(file, scene_name(path), resources_for(path, options), log),
      plan(bind_rules(rules.rules(), scene, scene.document().name(), log)) {
  const DamageGuard guard(scene, log);
  clips.emplace(plan, scene, log);
  check_clip_conflicts(plan, *clips, scene, log);
  if (log.error_count() + rules.log().error_count() > 0) return;
  solution = solve_plan(plan, *clips, scene, log);
  warn_of_unsolved_motion(plan, scene, solution.edits, log);
  warn_of_rig_faults(plan, scene, solution, log);
  warn_of_viewer_overrides(plan, scene, log);
  turn_lods(scene, solution.edits, [&](NodeId node) {
    return std::ranges::binary_search(solution.outcomes, node, {}, &Outcome::node);
  });
  refuse_overflow(scene.document(), solution.edits);
}

void log_faults(Log& log, const std::string& where, FunctionRef<void()> work) {
  try {
    work();
  } catch (const Error& error) {
    log.add(error.diagnostic());
  } catch (const std::bad_alloc&) {
    log.add({.where = where, .message = "out of memory"});
  } catch (const std::exception& error) {
    log.add({.where = where, .message = error.what()});
  }
}

}  // namespace gltfaim
