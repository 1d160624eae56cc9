#pragma once

#include "constraint/constraint.hpp"
#include "core/paths.hpp"
#include "gltfaim/gltfaim.hpp"
#include "rules/rule_set.hpp"
#include "scene/scene.hpp"
#include "solve/clip_table.hpp"
#include "solve/solution.hpp"

namespace gltfaim {

/// Returns what messages call a scene. One that is in memory may have no path.
[[nodiscard]] std::string scene_name(const fs::path& path);

/// Returns what the scene at `path` may read. With an empty path, that is only its own data URIs.
[[nodiscard]] Resources resources_for(const fs::path& path, const Options& options);

/// A scene with rules bound to it and solved: all that `apply`, `check` and `preview` share.
/// Faults are logged or thrown. After one, the solution is incomplete.
struct SolvedScene {
  SolvedScene(const Blob& file, const fs::path& path, const RuleSet& rules, const Options& options,
              Log& log);

  Scene scene;
  Plan plan;
  std::optional<ClipTable> clips;
  Solution solution;
};

/// Runs `work`, and logs whatever it throws. `where` stands in when the fault has no place.
void log_faults(Log& log, const std::string& where, FunctionRef<void()> work);

}  // namespace gltfaim
