#pragma once

#include "pipeline/output_paths.hpp"
#include "rules/rule_set.hpp"

namespace gltfaim {

/// What is to be done with every scene of one run.
struct Run {
  const RuleSet& rules;
  const Options& options;
  Destination destination{};
  bool is_check = false;
};

/// One scene, end to end. Faults are in the result.
[[nodiscard]] SceneResult run_scene(const Run& run, const SceneFile& file, OutputPaths& paths);

/// The same from memory to memory; `path` may be empty.
[[nodiscard]] BytesResult run_bytes(const Run& run, std::string_view bytes, const fs::path& path);

/// The result for a scene that is not even opened, since the run as a whole has a fault.
[[nodiscard]] SceneResult refused(const Run& run, const SceneFile& file, const Log& log);

}  // namespace gltfaim
