#include <algorithm>

#include "commands.hpp"
#include "core/text.hpp"
#include "pipeline/solved_scene.hpp"
#include "report/depfile.hpp"
#include "report/json_report.hpp"
#include "report/junit.hpp"
#include "side_file.hpp"
#include "summary.hpp"

namespace gltfaim::tool {
namespace {

void protect(const Arguments& arguments, std::span<const fs::path> files) {
  refuse_to_replace(arguments.report, files);
  refuse_to_replace(arguments.depfile, files);
}

std::vector<SceneFile> find_scenes(const Arguments& arguments) {
  std::vector<fs::path> paths = arguments.scenes;
  if (!arguments.files_from.empty())
    std::ranges::move(read_path_list(arguments.files_from), std::back_inserter(paths));
  return list_scenes(paths, arguments.destination);
}

void write_side_files(const Arguments& arguments, std::span<const SceneResult> results,
                      bool has_run) {
  for (const SceneResult& scene : results) protect(arguments, scene.resources);
  if (!arguments.report.empty()) {
    const bool is_junit = extension_of(arguments.report) == ".xml";
    write_side_file(arguments.report,
                    is_junit ? junit_report(results, arguments.command == Command::check)
                             : json_report(results));
  }
  if (has_run && !arguments.depfile.empty())
    write_side_file(arguments.depfile, depfile(results, arguments.rule_files));
}

}  // namespace

Verdict apply_or_check(const Arguments& arguments, Console& console) {
  protect(arguments, arguments.rule_files);
  protect(arguments, arguments.scenes);
  RuleSet rules;
  read_rules(arguments, rules, console);
  Options options = arguments.options;
  const Run run{rules, options, arguments.destination, arguments.command == Command::check};

  Log log;
  std::vector<SceneFile> scenes;
  std::vector<SceneResult> results;
  log_faults(log, "gltfaim", [&] { scenes = find_scenes(arguments); });
  if (!log.empty()) {
    console.show(log.diagnostics());
    results.push_back(
        refused(run, {arguments.scenes.empty() ? arguments.files_from : arguments.scenes[0]}, log));
    write_side_files(arguments, results, false);
    return Verdict::failed;
  }
  const bool keeps_results = !arguments.report.empty() || !arguments.depfile.empty();
  for (std::size_t i = 0; keeps_results && i < scenes.size(); ++i) {
    protect(arguments, std::array{scenes[i].input, scenes[i].output});
  }
  console.note("found " + counted(scenes.size(), "scene"));

  const std::size_t count = arguments.shard.share_of(scenes.size());
  if (arguments.report.empty()) options.most_listed = Summary::most_named(run.is_check, count > 1);
  Summary summary(run, count, console);
  run_batch(run, scenes, arguments.shard, arguments.jobs, [&](SceneResult&& result) {
    summary.add(result);
    if (keeps_results) results.push_back(std::move(result));
  });
  const Verdict verdict = summary.close();
  write_side_files(arguments, results, true);
  return verdict;
}

}  // namespace gltfaim::tool
