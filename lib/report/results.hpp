#pragma once

#include "gltfaim/gltfaim.hpp"
#include "scene/scene.hpp"
#include "transform/solution.hpp"

namespace gltfaim {

/// Fills in the nodes of `result`, and their counts. For a check, a change within the tolerances
/// of `options` counts as none.
void list_outcomes(const Solution& solution, const Scene& scene, const Options& options,
                   bool is_check, SceneResult& result);

/// "'Turret' turned 90°", or for a check "'Turret' is off by 90°". The name is raw.
[[nodiscard]] std::string describe_change(const NodeResult& node, bool is_check);

/// "rules.yaml:3:11: error: no node is named 'Turet'". Names are raw.
[[nodiscard]] std::string headline(const Diagnostic& diagnostic);

[[nodiscard]] std::string_view name_of(Severity severity);
[[nodiscard]] std::string_view name_of(NodeStatus status);
[[nodiscard]] std::string_view name_of(SceneStatus status);

}  // namespace gltfaim
