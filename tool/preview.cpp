#include "preview/preview.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "commands.hpp"
#include "core/error.hpp"
#include "core/text.hpp"
#include "pipeline/solved_scene.hpp"
#include "rules/matcher.hpp"
#include "side_file.hpp"
#include "transform/staging.hpp"

namespace gltfaim::tool {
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

Verdict preview(const Arguments& arguments, Console& console) {
  const fs::path& path = arguments.scenes[0];
  const fs::path& output = arguments.destination.file;
  if (extension_of(output) != ".png") throw Error(output, "the picture's name must end in .png");
  RuleSet rules;
  read_rules(arguments, rules, console);

  Log log;
  Verdict verdict = Verdict::failed;
  log_faults(log, path, [&] {
    SolvedScene solved(Blob::open(path), path, rules, arguments.options, log);
    Scene& scene = solved.scene;
    const NodeId camera =
        arguments.selector
            ? find_camera(rules.read_selector_flag("camera", *arguments.selector), scene, log)
            : none;
    if (log.error_count() + rules.log().error_count() > 0) return;
    std::vector<fs::path> inputs{path};
    for (const Json& uri : file_uris(scene.document()))
      inputs.push_back(scene.resources().path_of(uri));
    refuse_to_replace(output, inputs);

    Staging staging(solved.plan, scene, solved.solution);
    const Preview preview{&staging.before, rules.rules().empty() ? nullptr : &staging.after,
                          staging.sights,  staging.changed,
                          staging.moment,  camera};
    std::string png = draw_preview(scene, preview, log);
    if (arguments.options.strict && !(log.empty() && rules.log().empty())) {
      verdict = Verdict::violated;
      return;
    }
    write_side_file(output, std::move(png));
    console.result(fmt::format("{}: {} would change, drawn in {}", path.native(),
                               counted(staging.changed.size(), "node"), output.native()));
    verdict = Verdict::passed;
  });
  console.show(log.diagnostics());
  return verdict;
}

}  // namespace gltfaim::tool
