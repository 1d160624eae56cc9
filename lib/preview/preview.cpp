#include "preview/preview.hpp"

#include <fmt/format.h>

#include "core/text.hpp"
#include "preview/renderer.hpp"
#include "preview/sheet.hpp"

namespace gltfaim {

std::string draw_preview(Scene& scene, const Preview& preview, Log& log) {
  using namespace picture;
  Renderer renderer(scene, preview, log);
  const std::span<const DrawList> lists = renderer.lists(0);
  const double aspect = renderer.camera_aspect().value_or(preview.has_after ? 1.2 : 1.5);
  std::vector<Canvas> views = renderer.draw(0, view_size(lists.size(), aspect));

  std::vector<Column> columns;
  if (preview.has_after) {
    columns.push_back({std::move(views[0]), "Before", tally_of(lists[0])});
    columns.push_back({std::move(views[1]), "After", tally_of(lists[1])});
  } else {
    columns.push_back({std::move(views[0]), "Scene",
                       lists[0].items.empty() ? "no mesh to show" : counted(scene.size(), "node")});
  }
  std::vector<std::string> remarks = renderer.remarks();
  if (!preview.clip.empty()) {
    remarks.insert(remarks.begin(),
                   fmt::format("{} at {:.3g} s", preview.clip, preview.moments[0]->time_s));
  }
  return lay_out_sheet(columns, remarks).png();
}

}  // namespace gltfaim
