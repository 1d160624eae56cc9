#include "preview/preview.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/error.hpp"
#include "preview/overlays.hpp"
#include "preview/sheet.hpp"

namespace gltfaim::picture {
namespace {

/// A camera that is not valid gets a warning and an ordinary lens.
Lens lens_of(const Scene& scene, NodeId camera, Log& log) {
  try {
    return read_lens(scene.document().list("cameras")[scene[camera].camera]);
  } catch (const Error& error) {
    Diagnostic warning = error.diagnostic();
    warning.severity = Severity::warning;
    warning.hint = "the picture uses an ordinary lens in place of this camera's";
    log.add(std::move(warning));
    return {};
  }
}

std::string count_of(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string summary_of(const Stage& stage) {
  if (stage.lines.empty()) return {};
  return fmt::format("{} of {} on target", std::ranges::count_if(stage.lines, &Line::meets),
                     stage.lines.size());
}

/// Draws the views of one picture, which share their meshes, colours and focus.
class Studio {
 public:
  Studio(Scene& scene, const Preview& preview, Log& log)
      : scene_(scene),
        preview_(preview),
        shapes_(scene, /*with_normals=*/true),
        stages_(set_stages(scene, shapes_, preview)),
        focus_(find_focus(stages_)),
        paints_(scene, stages_.front()) {
    if (preview.camera != none) lens_ = lens_of(scene, preview.camera, log);
  }

  [[nodiscard]] Canvas draw() {
    std::vector<Column> columns;
    if (preview_.after == nullptr) {
      const std::string summary =
          stages_[0].pieces.empty() ? "no mesh to show" : count_of(scene_.size(), "node");
      columns.push_back({draw_view(stages_[0], *preview_.before), "Scene", summary});
    } else {
      Canvas after = draw_view(stages_[1], *preview_.after);  // First, as it settles the overview.
      columns.push_back(
          {draw_view(stages_[0], *preview_.before), "Before", summary_of(stages_[0])});
      columns.push_back({std::move(after), "After", summary_of(stages_[1])});
    }
    return lay_out_sheet(columns, note());
  }

 private:
  [[nodiscard]] Canvas draw_view(const Stage& stage, const RestPose& pose) {
    const Affine camera = pose.world(preview_.camera);
    const Caster caster(stage.pieces, models_, lens_ ? camera.origin : focus_.box.center(),
                        focus_.size());
    const Shot shot = lens_ ? shot_through(camera) : overview(caster);
    Panel panel = shade_panel(shot, caster, paints_, focus_.size());
    draw_overlays(panel, {scene_, stage, focus_, shot, /*is_after=*/&stage != stages_.data()});
    return std::move(panel.canvas);
  }

  [[nodiscard]] Shot shot_through(const Affine& camera) const {
    const Size size = view_size(stages_.size(), lens_->aspect);
    return {.view = {camera.origin, unscaled_axes(camera.linear), *lens_, size},
            .is_faithful = true};
  }

  [[nodiscard]] const Shot& overview(const Caster& caster) {
    const Size size = view_size(stages_.size(), stages_.size() == 1 ? 1.5 : 1.2);
    if (!overview_) overview_ = frame_overview(stages_, focus_, caster, size);
    return *overview_;
  }

  [[nodiscard]] std::string note() const {
    std::vector<std::string> parts;
    if (lens_) parts.push_back(fmt::format("through {:.24}", scene_.label(preview_.camera)));
    if (!preview_.moment.empty()) parts.push_back(fmt::format("{:.40}", preview_.moment));
    if (focus_.lines.size() < preview_.sights.size()) {
      parts.push_back(count_of(focus_.lines.size(), "line") + " drawn");
    }
    if (overview_ && !overview_->enclosed.empty()) parts.emplace_back("cut open");
    return fmt::to_string(fmt::join(parts, ", "));
  }

  Scene& scene_;
  const Preview& preview_;
  Shapes shapes_;
  std::vector<Stage> stages_;
  Focus focus_;
  Paints paints_;
  Models models_;
  std::optional<Lens> lens_;
  std::optional<Shot> overview_;
};

}  // namespace
}  // namespace gltfaim::picture

namespace gltfaim {

std::string draw_preview(Scene& scene, const Preview& preview, Log& log) {
  return picture::Studio(scene, preview, log).draw().png();
}

}  // namespace gltfaim
