#pragma once

#include "arguments.hpp"
#include "console.hpp"

/// Each command shows its own diagnostics, or throws an `Error`.
namespace gltfaim::tool {

/// Runs the command that the words ask for, and shows any fault.
[[nodiscard]] Verdict run_program(std::vector<std::string> words);

/// Runs `apply` or `check`, which differ only in what becomes of the edits.
[[nodiscard]] Verdict run_apply_or_check(const Arguments& arguments, Console& console);
[[nodiscard]] Verdict run_list(const Arguments& arguments, Console& console);
[[nodiscard]] Verdict run_infer(const Arguments& arguments, Console& console);
[[nodiscard]] Verdict run_preview(const Arguments& arguments, Console& console);

}  // namespace gltfaim::tool
