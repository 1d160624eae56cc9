#pragma once

#include "gltfaim/gltfaim.hpp"

namespace gltfaim {

struct PreviewOptions {
  /// Selects one of the scene's cameras to look through. It is spelled as a flag's value is.
  std::optional<std::string> camera{};
};

struct PreviewResult {
  Verdict verdict = Verdict::failed;
  std::vector<Diagnostic> diagnostics{};  ///< Those of the rules come first.
  std::size_t changed_count = 0;          ///< So many nodes would change.
  /// The picture was made from these scenes, buffers and images.
  std::vector<std::filesystem::path> files{};
  std::string png{};  ///< It is empty unless the result is `ok`.

  [[nodiscard]] bool ok() const { return verdict == Verdict::passed; }
};

/// Draws a scene before and after the rules, or just as it is if there are none. It writes no file.
[[nodiscard]] GLTFAIM_API PreviewResult preview(const std::vector<InputFile>& scenes,
                                                const Rules& rules,
                                                const PreviewOptions& picture = {},
                                                const Options& options = {});

}  // namespace gltfaim
