#pragma once

#include "pipeline/output_paths.hpp"
#include "rules/rule_set.hpp"

namespace gltfaim {

/// Says what is to be done with every scene of one run.
struct Run {
  const RuleSet& rules;
  const Options& options;
  const BatchOptions& batch;
  /// These are the faults of the rules and of the run as a whole. Each result starts with them.
  std::vector<Diagnostic> diagnostics;
};

/// Takes one scene from end to end, and returns its faults in the result. If there are `bytes`,
/// they are read in place of the input file, whose path may then be empty.
[[nodiscard]] SceneResult run_scene(const Run& run, const SceneFile& file, OutputPaths& paths,
                                    std::optional<std::string_view> bytes = {});

/// Returns the result for a scene that is not even opened.
[[nodiscard]] SceneResult refused(const Run& run, const SceneFile& file, const Log& log);

}  // namespace gltfaim
