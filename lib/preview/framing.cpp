#include "preview/framing.hpp"

#include <algorithm>

namespace gltfaim::picture {
namespace {

constexpr double overview_half_height = 0.27;  // This is a field of view of 30 degrees.
constexpr double filled_share = 0.88;
constexpr double usual_azimuth_deg = 25;  // It is measured from +z, the front, toward +x.
constexpr double usual_elevation_deg = 27;

Vec3 direction_at(double azimuth_deg, double elevation_deg) {
  return glm::angleAxis(glm::radians(azimuth_deg), y_axis) *
         glm::angleAxis(glm::radians(-elevation_deg), x_axis) * z_axis;
}

/// Returns points that should be in plain sight: in the open air along the lines, or else the
/// cameras.
std::vector<Vec3> probes_of(const DrawList& list, const Focus& focus) {
  constexpr std::size_t most_cameras = 32;
  std::vector<Vec3> probes;
  for (const std::size_t i : focus.lines) {
    const Line& line = list.lines[i];
    const double reach = line.ends_at_target
                             ? std::min(distance(line.ray.origin, *line.target), focus.size())
                             : 0.1 * focus.size();
    for (const double share : {0.2, 0.6}) {
      probes.push_back(line.ray.origin + share * reach * line.wanted);
    }
  }
  for (const Marker& marker : list.markers) {
    if (focus.lines.empty() && marker.kind == Kind::camera && probes.size() < most_cameras) {
      probes.push_back(marker.world.origin);
    }
  }
  return probes;
}

/// Returns points that are good to see, but may be hidden from every side: in sources, near
/// targets, and toward the corners of the focus.
std::vector<Vec3> landmarks_of(const DrawList& list, const Focus& focus) {
  std::vector<Vec3> probes;
  for (const std::size_t i : focus.lines) {
    const Line& line = list.lines[i];
    if (line.ends_at_target) probes.push_back(mix(line.ray.origin, *line.target, 0.92));
    for (const double share : {0.15, 0.85}) {
      probes.push_back(line.body.empty() ? line.ray.origin
                                         : mix(line.body.min, line.body.max, share));
    }
  }
  if (focus.lines.empty()) return probes;
  for (const Vec3& corner : corners_of(focus.box))
    probes.push_back(mix(corner, focus.box.center(), 0.2));
  return probes;
}

/// Returns the first item in the way that has not turned, or null if there is none.
const DrawItem* item_hiding(const Vec3& point, const Vec3& eye, const RayCaster& caster) {
  constexpr int most_layers = 8;
  const Ray ray{eye, normalize(point - eye)};
  double from = 0;
  for (int layer = 0; layer < most_layers; ++layer) {
    const std::optional<Hit> hit = caster.first_hit(ray, from, 0.999 * distance(eye, point));
    if (!hit) break;
    if (!hit->item->is_turned && hit->item->other_pose == nullptr) return hit->item;
    from = hit->beyond;
  }
  return nullptr;
}

double hidden_share(std::span<const Vec3> probes, const Vec3& eye, const RayCaster& caster) {
  const auto hidden = std::ranges::count_if(
      probes, [&](const Vec3& probe) { return item_hiding(probe, eye, caster) != nullptr; });
  return probes.empty() ? 0 : static_cast<double>(hidden) / static_cast<double>(probes.size());
}

/// At least one probe must be hidden.
double typical_wall_size(std::span<const Vec3> probes, const Vec3& eye, const RayCaster& caster) {
  std::vector<double> sizes;
  for (const Vec3& probe : probes) {
    if (const DrawItem* wall = item_hiding(probe, eye, caster))
      sizes.push_back(length(wall->box().size()));
  }
  std::ranges::sort(sizes);
  return sizes[sizes.size() / 2];
}

/// Returns 0 to 1. It is high when lines are seen from the side, and the turns between them from
/// the front.
double legibility(std::span<const DrawList> lists, const Focus& focus, const Vec3& backward) {
  double sum = 0;
  for (const std::size_t i : focus.lines) {
    const Vec3& before = lists.front().lines[i].ray.direction;
    const Vec3& after = lists.back().lines[i].ray.direction;
    const Vec3 turn = are_parallel(before, after) ? after : normalize(after - before);
    const double side_on = length(across(after, backward));
    const double shown = side_on * side_on * length(across(turn, backward));
    if (std::isfinite(shown)) sum += shown / static_cast<double>(focus.lines.size());
  }
  return sum;
}

}  // namespace

bool Shot::cuts_away(const Hit& hit) const {
  if (enclosed.empty() || length(hit.item->box().size()) < least_wall_size) return false;
  const Vec3 point = hit.point();
  const Vec3 normal = hit.facet.triangle.area_normal();
  const Vec3 toward_eye = dot(view.eye - point, normal) > 0 ? normal : -normal;
  const auto behind = std::ranges::count_if(
      enclosed, [&](const Vec3& probe) { return dot(probe - point, toward_eye) < 0; });
  return 4 * behind >= 3 * std::ssize(enclosed);
}

Vantage usual_vantage() { return {direction_at(usual_azimuth_deg, usual_elevation_deg)}; }

Viewpoint fit_view(const Focus& focus, const Vantage& vantage, Size size) {
  const Vec3 up = are_parallel(vantage.backward, y_axis) ? -z_axis : y_axis;
  const Mat3 axes = unscaled_axes({zero, up, vantage.backward});
  Lens lens{vantage.is_orthographic, overview_half_height, 1.0 * size.x / size.y};
  const Pixel shape = filled_share * Pixel(lens.aspect, 1);
  const Pixel slopes = lens.is_orthographic ? Pixel(0) : lens.half_height * shape;

  // Each side of the frustum is pushed in until it touches a point.
  Pixel high(-infinity);
  Pixel low(infinity);
  double nearest = -infinity;
  for (const Vec3& point : focus.points) {
    const Vec3 local = (point - focus.box.center()) * axes;
    high = max(high, Pixel(local) + slopes * local.z);
    low = min(low, Pixel(local) - slopes * local.z);
    nearest = std::max(nearest, local.z);
  }
  Vec3 eye((high + low) / 2.0, nearest + focus.size() / 2);
  const Pixel needed = (high - low) / (2.0 * (lens.is_orthographic ? shape : slopes));
  if (lens.is_orthographic) {
    lens.half_height = std::max({needed.x, needed.y, focus.size() / 20});
  } else {
    eye.z = std::max({needed.x, needed.y, eye.z});
  }
  return {focus.box.center() + axes * eye, axes, lens, size};
}

Vantage best_vantage(std::span<const DrawList> lists, const Focus& focus, const RayCaster& caster,
                     Size size) {
  const std::vector<Vec3> probes = probes_of(lists.back(), focus);
  const std::vector<Vec3> landmarks = landmarks_of(lists.back(), focus);
  const Vantage usual = usual_vantage();
  Vantage best = usual;
  double best_score = -infinity;
  for (const double elevation_deg : {usual_elevation_deg, 42.0}) {
    for (int turn_deg = 0; turn_deg < 360; turn_deg += 25) {
      const Vec3 backward = direction_at(usual_azimuth_deg + turn_deg, elevation_deg);
      const Vec3 eye = fit_view(focus, {backward}, size).eye;
      const double score =
          legibility(lists, focus, backward) - 2 * hidden_share(probes, eye, caster) -
          2 * hidden_share(landmarks, eye, caster) - 0.45 * distance(backward, usual.backward);
      if (score <= best_score) continue;
      best = {backward};
      best_score = score;
    }
  }
  return best;
}

Shot open_up(const Viewpoint& view, const DrawList& list, const Focus& focus,
             const RayCaster& caster) {
  std::vector<Vec3> probes = probes_of(list, focus);
  if (hidden_share(probes, view.eye, caster) < 0.5) return {.view = view};
  const double wall_size = typical_wall_size(probes, view.eye, caster);
  return {.view = view, .enclosed = std::move(probes), .least_wall_size = wall_size / 2};
}

}  // namespace gltfaim::picture
