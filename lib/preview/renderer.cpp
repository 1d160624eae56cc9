#include "preview/renderer.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/error.hpp"
#include "core/text.hpp"
#include "preview/bearings.hpp"
#include "preview/overlays.hpp"

namespace gltfaim::picture {
namespace {

struct FixedView {
  std::string_view name;
  Vec3 backward;
};

/// They are in the order of `Viewpoint`.
constexpr std::array<FixedView, 5> fixed_views{{{"front", {0, 0, 1}},
                                                {"back", {0, 0, -1}},
                                                {"left", {-1, 0, 0}},
                                                {"right", {1, 0, 0}},
                                                {"top", {0, 1, 0}}}};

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

Focus focus_around(const Box& box) {
  const std::array corners = corners_of(box);
  return {.lines = {}, .points = {corners.begin(), corners.end()}, .box = box};
}

}  // namespace

Renderer::Renderer(Scene& scene, const Preview& preview, Log& log, bool is_one_of_many)
    : scene_(scene), preview_(preview), shapes_(scene, /*with_normals=*/true) {
  for (PreviewPoses* poses : preview.moments) {
    Moment& moment = moments_.emplace_back();
    moment.lists = build_draw_lists(scene, shapes_, preview, *poses);
    moment.focus = find_focus(moment.lists);
  }
  materials_.emplace(scene, moments_[0].lists[0]);
  if (preview.camera != none) lens_ = lens_of(scene, preview.camera, log);
  if (is_one_of_many) vantage_ = usual_vantage();
  if (preview.view) {
    vantage_ = {fixed_views.at(static_cast<std::size_t>(*preview.view)).backward, true};
  }
}

std::optional<double> Renderer::camera_aspect() const {
  return lens_ ? std::optional(lens_->aspect) : std::nullopt;
}

/// All moments share one frame, unless the subject travels so far that the view has to follow it.
Focus Renderer::frame_of(std::size_t moment) const {
  constexpr double most_growth = 2;
  Focus frame = moments_[moment].focus;
  if (moments_.size() > 1) {
    Box all;
    Vec3 largest = zero;
    for (const Moment& one : moments_) {
      all.include(one.focus.box);
      largest = max(largest, one.focus.box.size());
    }
    const Vec3 center = frame.box.center();
    const bool follows = length(all.size()) > most_growth * length(largest);
    frame = focus_around(follows ? Box{center - largest / 2.0, center + largest / 2.0} : all);
  }
  if (is_near_ground(frame)) frame.points.push_back(across(frame.box.center(), y_axis));
  return frame;
}

Shot Renderer::overview(std::size_t moment, const RayCaster& caster, Size size) {
  const auto& [lists, focus] = moments_[moment];
  if (!vantage_) vantage_ = best_vantage(lists, focus, caster, size);
  Shot shot = open_up(fit_view(frame_of(moment), *vantage_, size), lists.back(), focus, caster);
  is_cut_open_ |= !shot.enclosed.empty();
  return shot;
}

std::vector<Canvas> Renderer::draw(std::size_t moment, Size size, bool only_last) {
  const auto& [lists, focus] = moments_[moment];
  const PreviewPoses& poses = *preview_.moments[moment];
  std::vector<Canvas> views;
  std::optional<Shot> shot;
  // The view after comes first, as it settles the overview for both.
  for (std::size_t side = lists.size(); side-- > 0;) {
    const Affine camera = (side == 0 ? poses.before : poses.after).world(preview_.camera);
    const RayCaster caster(lists[side].items, triangle_trees_,
                           lens_ ? camera.origin : focus.box.center(), focus.size());
    if (lens_) {
      shot = {.view = {camera.origin, unscaled_axes(camera.linear), *lens_, size},
              .is_scene_camera = true};
    } else if (!shot) {
      shot = overview(moment, caster, size);
    }
    Panel panel = shade_panel(*shot, caster, *materials_, focus.size());
    draw_overlays(panel, {scene_, lists[side], focus, *shot, /*is_after=*/side == 1});
    views.insert(views.begin(), std::move(panel.canvas));
    if (only_last) break;
  }
  return views;
}

std::vector<std::string> Renderer::remarks() const {
  const auto& [lists, focus] = moments_[0];
  std::vector<std::string> remarks;
  if (lens_) remarks.push_back("through " + scene_.label(preview_.camera));
  if (preview_.view) {
    const FixedView& view = fixed_views.at(static_cast<std::size_t>(*preview_.view));
    remarks.push_back(fmt::format("from the {}", view.name));
  }
  if (focus.lines.size() < lists[0].lines.size()) {
    remarks.push_back(counted(focus.lines.size(), "line") + " drawn");
  }
  if (is_cut_open_) remarks.emplace_back("cut open");
  return remarks;
}

std::string tally_of(const DrawList& list) {
  if (list.lines.empty()) return {};
  std::map<NodeId, bool> misses;
  for (const Line& line : list.lines) misses[line.node] |= !line.meets();
  const auto meets = std::ranges::count_if(misses, [](const auto& node) { return !node.second; });
  return fmt::format("{} of {} on target", meets, misses.size());
}

}  // namespace gltfaim::picture
