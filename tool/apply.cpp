#include <algorithm>

#include "commands.hpp"
#include "core/error.hpp"
#include "core/text.hpp"
#include "gltfaim/report.hpp"
#include "inputs.hpp"
#include "side_file.hpp"
#include "summary.hpp"

namespace gltfaim::tool {
namespace {

void protect(const Arguments& arguments, std::span<const fs::path> files) {
  refuse_to_replace(arguments.report, files);
  refuse_to_replace(arguments.depfile, files);
}

BatchOptions batch_options(const Arguments& arguments, Console& console) {
  BatchOptions batch = arguments.batch;
  batch.is_check = arguments.command == Command::check;
  if (is_pipe(arguments.output)) {
    refuse_to_print_binary();
    batch.destination.stream = [&](std::string_view piece) { console.print(piece); };
  } else {
    batch.destination.file = arguments.output;
  }
  if (!arguments.depfile.empty() && !batch.depfile) batch.depfile = DepfileReader::make_and_ninja;
  return batch;
}

void write_report(const Arguments& arguments, std::span<const SceneResult> results,
                  Console& console) {
  if (arguments.report.empty()) return;
  const bool is_junit = extension_of(arguments.report) == ".xml";
  write_side_file(
      arguments.report,
      is_junit ? junit_report(results, arguments.command == Command::check) : json_report(results),
      console);
}

/// A run whose scenes cannot even be named still leaves a report that says so.
std::vector<InputFile> scenes_or_report(const Arguments& arguments, Inputs& inputs,
                                        Console& console) {
  try {
    return inputs.scenes();
  } catch (const Error& error) {
    const SceneResult failure{.input = error.diagnostic().where,
                              .diagnostics = {error.diagnostic()}};
    write_report(arguments, {&failure, 1}, console);
    throw;
  }
}

}  // namespace

Verdict run_apply_or_check(const Arguments& arguments, Console& console) {
  protect(arguments, arguments.rule_files);
  protect(arguments, arguments.scenes);
  const BatchOptions how = batch_options(arguments, console);
  Options options = arguments.options;
  if (arguments.report.empty() && !options.explain) {
    options.most_listed = Summary::most_named(how.is_check);
  }

  Inputs inputs(arguments);
  const Rules rules = inputs.rules();
  console.note("read " + counted(rules.size(), "rule"));
  const Batch batch(scenes_or_report(arguments, inputs, console), rules, how, options);
  console.show(batch.diagnostics());
  console.note("found " + counted(batch.scenes().size(), "scene"));
  const bool keeps_results = !arguments.report.empty() || !arguments.depfile.empty();
  for (const auto& [input, output] : batch.scenes()) {
    if (keeps_results) protect(arguments, std::array{input, output});
  }

  Summary summary(batch, how, console);
  std::vector<SceneResult> results;
  batch.run([&](SceneResult&& result) {
    if (batch.ok()) summary.add(result);
    if (keeps_results) results.push_back(std::move(result));
  });
  const Verdict verdict = batch.ok() ? summary.close() : Verdict::failed;

  for (const SceneResult& scene : results) protect(arguments, scene.resources);
  write_report(arguments, results, console);
  if (batch.ok() && how.depfile) {
    write_side_file(arguments.depfile, depfile(results, rules, *how.depfile), console);
  }
  return verdict;
}

}  // namespace gltfaim::tool
