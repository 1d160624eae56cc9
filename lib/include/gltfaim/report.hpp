#pragma once

#include <span>

#include "gltfaim/batch.hpp"

/// These functions turn results into text, and write no file.
namespace gltfaim {

/// Returns version 1 of the JSON report, with one node to a line.
[[nodiscard]] GLTFAIM_API std::string json_report(std::span<const SceneResult> results);

/// Returns JUnit XML. Each scene is a suite, with a case for the scene as a whole and one for each
/// source. In a check, each node that would change is a failure.
[[nodiscard]] GLTFAIM_API std::string junit_report(std::span<const SceneResult> results,
                                                   bool is_check);

/// Returns a depfile in which each output depends on its input, its resources and the rule files.
/// It leaves out a scene with a path that `reader` would misread; see `BatchOptions::depfile`.
[[nodiscard]] GLTFAIM_API std::string depfile(std::span<const SceneResult> results,
                                              const Rules& rules, DepfileReader reader);

/// Returns "'Turret' turned 90°", or for a check "'Turret' is off by 90°". The name is raw.
[[nodiscard]] GLTFAIM_API std::string describe_change(const NodeResult& node, bool is_check);

/// These return the words that reports use.
[[nodiscard]] GLTFAIM_API std::string_view name_of(Severity severity);
[[nodiscard]] GLTFAIM_API std::string_view name_of(NodeStatus status);
[[nodiscard]] GLTFAIM_API std::string_view name_of(SceneStatus status);

}  // namespace gltfaim
