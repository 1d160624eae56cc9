#pragma once

#include "pipeline/run.hpp"

namespace gltfaim {

/// Runs the scenes of the run's shard. Each thread holds one scene at a time, and `deliver` gets
/// the results one by one, in the order of the list.
void run_batch(const Run& run, std::span<const SceneFile> scenes,
               FunctionRef<void(SceneResult&&)> deliver);

/// Warns of each rule whose `files` matches none of the scenes.
void warn_of_unused_rules(const RuleSet& rules, std::span<const SceneFile> scenes, Log& log);

}  // namespace gltfaim
