#pragma once

#include "gltfaim/gltfaim.hpp"

/// These functions describe a scene as it is. They write no file.
namespace gltfaim {

struct ListOptions {
  /// Only the nodes that this selector matches are listed. It is spelled as a flag's value is.
  std::optional<std::string> source{};
  /// Asks for JSON in place of a table for a terminal.
  bool as_json = false;
  /// Adds exact axes, sizes, bone roles, extras and what cameras and lights point at to the table.
  /// JSON always has these.
  bool is_long = false;
};

struct TextResult {
  Verdict verdict = Verdict::failed;
  std::vector<Diagnostic> diagnostics{};
  std::string text{};  ///< It is empty unless the result is `ok`.

  [[nodiscard]] bool ok() const { return verdict == Verdict::passed; }
};

/// Lists the nodes in tree order, with their kinds, positions, axes and clips.
[[nodiscard]] GLTFAIM_API TextResult list_nodes(const InputFile& scene,
                                                const ListOptions& list = {},
                                                const Options& options = {});

/// Returns a rule file that the scene obeys now. It holds each camera, spot and directional light
/// on what it points at, and each prop on the surface that it stands on.
[[nodiscard]] GLTFAIM_API TextResult infer_rules(const InputFile& scene,
                                                 const Options& options = {});

}  // namespace gltfaim
