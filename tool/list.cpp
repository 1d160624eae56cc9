#include "commands.hpp"
#include "pipeline/solved_scene.hpp"
#include "report/listing.hpp"
#include "rules/matcher.hpp"

namespace gltfaim::tool {

Verdict list(const Arguments& arguments, Console& console) {
  const fs::path& path = arguments.scenes[0];
  Log log;
  log_faults(log, path, [&] {
    Scene scene(Blob::open(path), path, resources_for(path, arguments.options), log);
    RuleSet texts;
    Matcher matcher(scene, log);
    Nodes nodes = scene.hierarchy().order();
    if (arguments.selector) {
      const Selector selector = texts.read_selector_flag("source", *arguments.selector);
      const std::optional<Match> match = matcher.find(selector, {.namesakes = true});
      if (!match) return;
      nodes = match->nodes;
    }
    console.print(arguments.json ? json_listing(scene, nodes)
                                 : text_listing(scene, nodes, !arguments.selector));
  });
  console.show(log.diagnostics());
  return log.error_count() > 0 ? Verdict::failed : Verdict::passed;
}

}  // namespace gltfaim::tool
