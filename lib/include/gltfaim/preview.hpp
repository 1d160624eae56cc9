#pragma once

#include "gltfaim/gltfaim.hpp"

namespace gltfaim {

/// The side from which an orthographic view looks. The front is +z, and the right +x.
enum class Viewpoint { front, back, left, right, top };

struct PreviewOptions {
  /// Selects one of the scene's cameras to look through. It is spelled as a flag's value is.
  std::optional<std::string> camera{};
  std::optional<Viewpoint> view{};
  /// Names a clip of the scene, or one that the rules make. By default, it is the one that they
  /// change most; if they change none, the rest pose is drawn.
  std::optional<std::string> clip{};
  /// By default, it is the moment at which the rules change the clip most.
  std::optional<double> time_s{};
  /// If it is not 0, the picture is a film strip of so many moments, with plots.
  std::size_t frames = 0;
};

struct PreviewResult {
  Verdict verdict = Verdict::failed;
  std::vector<Diagnostic> diagnostics{};  ///< Those of the rules come first.
  std::size_t changed_count = 0;          ///< So many nodes would change.
  /// The picture was made from these scenes, buffers and images.
  std::vector<std::filesystem::path> files{};
  /// It is empty unless the result is `ok`, or a contact sheet in which only some scenes failed.
  std::string png{};
  std::size_t scene_count = 0;

  [[nodiscard]] bool ok() const { return verdict == Verdict::passed; }
};

/// Draws a scene before and after the rules, or just as it is if there are none. A folder or
/// several scenes give a contact sheet. It writes no file.
[[nodiscard]] GLTFAIM_API PreviewResult preview(const std::vector<InputFile>& scenes,
                                                const Rules& rules,
                                                const PreviewOptions& picture = {},
                                                const Options& options = {});

}  // namespace gltfaim
