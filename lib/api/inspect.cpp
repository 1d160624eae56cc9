#include "gltfaim/inspect.hpp"

#include "infer/infer.hpp"
#include "modes/modes.hpp"
#include "pipeline/scene_list.hpp"
#include "pipeline/solved_scene.hpp"
#include "report/listing.hpp"
#include "rules/matcher.hpp"

namespace gltfaim {
namespace {

/// Loads a scene, and returns what `describe` makes of it together with all faults.
TextResult inspect(const InputFile& input, const Options& options,
                   FunctionRef<std::string(Scene&, Log&)> describe) {
  const std::string name = scene_name(input.path);
  Log log;
  std::string text;
  log_faults(log, name, [&] {
    Scene scene(open_input(input), name, resources_for(input.path, options), log);
    text = describe(scene, log);
  });
  if (log.error_count() > 0) return {Verdict::failed, log.diagnostics()};
  if (options.strict && log.has_faults()) return {Verdict::violated, log.diagnostics()};
  return {Verdict::passed, log.diagnostics(), std::move(text)};
}

}  // namespace

TextResult list_nodes(const InputFile& scene, const ListOptions& list, const Options& options) {
  return inspect(scene, options, [&](Scene& loaded, Log& log) {
    RuleSet flags(mode_table());
    Matcher matcher(loaded, log);
    Nodes nodes = loaded.hierarchy().order();
    if (list.source) {
      const Selector selector = flags.read_selector_flag("source", *list.source);
      nodes = matcher.find(selector, {.namesakes = true}).value_or(Match{}).nodes;
    }
    if (list.as_json) return json_listing(loaded, nodes, log);
    return text_listing(loaded, nodes, {.is_indented = !list.source, .is_long = list.is_long}, log);
  });
}

TextResult infer_rules(const InputFile& scene, const Options& options) {
  return inspect(scene, options, [&](Scene& loaded, Log& log) {
    return infer_rule_file(loaded, scene, options, log);
  });
}

}  // namespace gltfaim
