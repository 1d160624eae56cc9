#pragma once

#include "arguments.hpp"
#include "console.hpp"

/// Each command shows its own diagnostics, or throws an `Error`.
namespace gltfaim::tool {

/// `apply` and `check`, which differ only in what becomes of the edits.
[[nodiscard]] Verdict apply_or_check(const Arguments& arguments, Console& console);
[[nodiscard]] Verdict list(const Arguments& arguments, Console& console);
[[nodiscard]] Verdict preview(const Arguments& arguments, Console& console);

/// Reads the rule files and flags, and shows their faults.
void read_rules(const Arguments& arguments, RuleSet& rules, Console& console);

}  // namespace gltfaim::tool
