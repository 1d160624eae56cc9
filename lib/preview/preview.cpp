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

std::string summary_of(const DrawList& list) {
  if (list.lines.empty()) return {};
  return fmt::format("{} of {} on target", std::ranges::count_if(list.lines, &Line::meets),
                     list.lines.size());
}

/// Draws the views of one picture, which share their meshes, colours and focus.
class PreviewRenderer {
 public:
  PreviewRenderer(Scene& scene, const Preview& preview, Log& log)
      : scene_(scene),
        preview_(preview),
        shapes_(scene, /*with_normals=*/true),
        lists_(build_draw_lists(scene, shapes_, preview)),
        focus_(find_focus(lists_)),
        materials_(scene, lists_.front()) {
    if (preview.camera != none) lens_ = lens_of(scene, preview.camera, log);
  }

  [[nodiscard]] Canvas draw() {
    std::vector<Column> columns;
    if (preview_.after == nullptr) {
      const std::string summary =
          lists_[0].items.empty() ? "no mesh to show" : count_of(scene_.size(), "node");
      columns.push_back({draw_view(lists_[0], *preview_.before), "Scene", summary});
    } else {
      Canvas after = draw_view(lists_[1], *preview_.after);  // First, as it settles the overview.
      columns.push_back({draw_view(lists_[0], *preview_.before), "Before", summary_of(lists_[0])});
      columns.push_back({std::move(after), "After", summary_of(lists_[1])});
    }
    return lay_out_sheet(columns, note());
  }

 private:
  [[nodiscard]] Canvas draw_view(const DrawList& list, const RestPose& pose) {
    const Affine camera = pose.world(preview_.camera);
    const RayCaster caster(list.items, embree_meshes_, lens_ ? camera.origin : focus_.box.center(),
                           focus_.size());
    const Shot shot = lens_ ? shot_through(camera) : overview(caster);
    Panel panel = shade_panel(shot, caster, materials_, focus_.size());
    draw_overlays(panel, {scene_, list, focus_, shot, /*is_after=*/&list != lists_.data()});
    return std::move(panel.canvas);
  }

  [[nodiscard]] Shot shot_through(const Affine& camera) const {
    const Size size = view_size(lists_.size(), lens_->aspect);
    return {.view = {camera.origin, unscaled_axes(camera.linear), *lens_, size},
            .is_scene_camera = true};
  }

  [[nodiscard]] const Shot& overview(const RayCaster& caster) {
    const Size size = view_size(lists_.size(), lists_.size() == 1 ? 1.5 : 1.2);
    if (!overview_) overview_ = frame_overview(lists_, focus_, caster, size);
    return *overview_;
  }

  [[nodiscard]] std::string note() const {
    std::vector<std::string> parts;
    if (lens_) parts.push_back(fmt::format("through {:.24}", scene_.label(preview_.camera)));
    if (!preview_.moment.empty()) parts.push_back(fmt::format("{:.40}", preview_.moment));
    if (focus_.lines.size() < preview_.guides.size()) {
      parts.push_back(count_of(focus_.lines.size(), "line") + " drawn");
    }
    if (overview_ && !overview_->enclosed.empty()) parts.emplace_back("cut open");
    return fmt::to_string(fmt::join(parts, ", "));
  }

  Scene& scene_;
  const Preview& preview_;
  Shapes shapes_;
  std::vector<DrawList> lists_;
  Focus focus_;
  MaterialSampler materials_;
  EmbreeMeshes embree_meshes_;
  std::optional<Lens> lens_;
  std::optional<Shot> overview_;
};

}  // namespace
}  // namespace gltfaim::picture

namespace gltfaim {

std::string draw_preview(Scene& scene, const Preview& preview, Log& log) {
  return picture::PreviewRenderer(scene, preview, log).draw().png();
}

}  // namespace gltfaim
