#include "gltfaim/preview.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "api/rules_access.hpp"
#include "bake/preview_poses.hpp"
#include "core/error.hpp"
#include "core/text.hpp"
#include "modes/modes.hpp"
#include "pipeline/scene_list.hpp"
#include "pipeline/solved_scene.hpp"
#include "preview/preview.hpp"
#include "rules/matcher.hpp"

namespace gltfaim {
namespace {

/// `none` once an error has been logged.
NodeId find_camera(const Selector& selector, Scene& scene, Log& log) {
  Matcher matcher(scene, log);
  const std::optional<Match> match = matcher.find(selector, {.namesakes = true});
  if (!match) return none;
  std::vector<NodeId> cameras;
  for (const NodeId node : match->nodes) {
    const NodeId inner = scene.wrapped_by(node) == none ? node : scene.wrapped_by(node);
    if (scene[inner].camera != none) cameras.push_back(inner);
  }
  scene.hierarchy().sort(cameras);
  if (cameras.size() == 1) return cameras[0];
  selector.at.fail(fmt::format("{} matches {}, and one is needed", to_string(selector),
                               counted(cameras.size(), "camera")),
                   "'gltfaim list' with --source '{kind: camera}' shows them all");
}

}  // namespace

PreviewResult preview(const std::vector<InputFile>& scenes, const Rules& rules,
                      const PreviewOptions& picture, const Options& options) {
  PreviewResult result{.diagnostics = rules.diagnostics()};
  Log log;
  log_faults(log, "gltfaim", [&] {
    if (scenes.size() != 1) throw Error("gltfaim", "a preview takes one scene");
    const fs::path& path = scenes[0].path;
    SolvedScene solved(open_input(scenes[0]), path, RulesAccess::set(rules), options, log);
    Scene& scene = solved.scene;
    RuleSet flags(mode_table());
    const NodeId camera =
        picture.camera
            ? find_camera(flags.read_selector_flag("camera", *picture.camera), scene, log)
            : none;
    if (log.error_count() > 0 || !rules.ok()) return;
    if (!path.empty()) {
      result.files.push_back(path);
      for (const Json& uri : file_uris(scene.document()))
        result.files.push_back(scene.resources().path_of(uri));
    }

    PreviewPoses poses(solved.plan, scene, solved.solution, most_changed_moment(solved.solution));
    const Preview preview{&poses.before, rules.size() == 0 ? nullptr : &poses.after,
                          poses.guides,  poses.changed,
                          poses.moment,  camera};
    std::string png = draw_preview(scene, preview, log);
    result.changed_count = poses.changed.size();
    const bool is_withheld = options.strict && (log.has_faults() || !result.diagnostics.empty());
    result.verdict = is_withheld ? Verdict::violated : Verdict::passed;
    if (!is_withheld) result.png = std::move(png);
  });
  std::ranges::move(log.diagnostics(), std::back_inserter(result.diagnostics));
  return result;
}

}  // namespace gltfaim
