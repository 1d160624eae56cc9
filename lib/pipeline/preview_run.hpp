#pragma once

#include <deque>

#include "gltfaim/preview.hpp"
#include "pipeline/solved_scene.hpp"
#include "preview/contact_sheet.hpp"

namespace gltfaim {

/// Solves one scene, and poses it for the picture that is asked for. Faults are logged or thrown.
class PreviewRun {
 public:
  PreviewRun(const InputFile& input, const RuleSet& rules, const PreviewOptions& picture,
             const Options& options, Log& log);

  /// The members below may only be used if this is true.
  [[nodiscard]] bool ok() const { return !poses_.empty(); }
  [[nodiscard]] std::size_t changed_count() const { return changed_.size(); }
  /// Adds the scene and the files that it refers to.
  void list_files(std::vector<fs::path>& files) const;

  /// Returns the bytes of a PNG.
  [[nodiscard]] std::string draw();
  void draw_into(ContactSheet& sheet, std::string_view name);

 private:
  [[nodiscard]] std::optional<std::string> choose_clip();
  [[nodiscard]] std::vector<double> choose_times();
  [[nodiscard]] NodeId find_camera();

  const InputFile& input_;
  const PreviewOptions& picture_;
  Log& log_;
  SolvedScene solved_;
  std::vector<NodeId> changed_;
  std::optional<EditedClip> clip_;
  std::deque<PreviewPoses> poses_;
  std::vector<PreviewPoses*> moments_;
  Preview preview_;
};

}  // namespace gltfaim
