#include "scene/ground.hpp"

#include <algorithm>

namespace gltfaim {
namespace {

/// The faces' own order, which settles ties whatever order a search meets them in.
auto order_of(const Facet& facet) { return std::pair{facet.part, facet.face}; }

/// A unit normal with less height than this belongs to a wall.
constexpr double level = 0.01;

bool faces_up(const Facet& facet) { return facet.normal().y > 0; }

constexpr auto any_facet = [](const Facet&) { return true; };

}  // namespace

bool belongs_on_back(const SurfacePoint& front, const Vec3& point, const Vec3& preferred) {
  if (front.normal.y > level) return false;
  const double height = dot(point - front.point, front.normal);
  if (std::abs(height) > 1e-5 + 1e-6 * largest_part(point)) return height < 0;
  // On a wall, only a source that is aligned with the back already is taken to be meant for it.
  const double agreement = -dot(preferred, front.normal);
  return agreement > (front.normal.y < -level ? 0 : 0.999 * length(preferred));
}

/// Within this distance, things touch: positions come from 32-bit numbers.
double Ground::slack_at(const Vec3& point) const {
  constexpr double most = 1e-4;
  double rounding = 1e-7 * largest_part(point);
  for (const Piece& piece : pieces_) rounding = std::max(rounding, piece.surface->rounding());
  return std::min(3 * rounding, most) + noise_at(point);
}

Vec3 Ground::normal_of(const Hit& hit) const {
  return reading_.smooth ? hit.facet.smooth_normal(hit.weights) : hit.facet.normal();
}

std::vector<Ground::Hit> Ground::faces_within(const Vec3& point, double radius) const {
  std::vector<Hit> hits;
  for (const auto& [surface, motion] : pieces_) {
    surface->near(point, radius, motion, [&](const Facet& facet) {
      const Vec3 weights = facet.triangle.closest_weights(point);
      const double away = distance(facet.triangle.at(weights), point);
      if (away <= radius) hits.push_back({facet, weights, away});
      return radius;
    });
  }
  std::ranges::sort(hits, {}, [](const Hit& hit) { return order_of(hit.facet); });
  return hits;
}

SurfacePoint Ground::averaged(const SurfacePoint& spot) const {
  if (reading_.radius == 0) return spot;
  const FaceClusters::Ball ball{spot.point, reading_.radius + noise_at(spot.point)};
  NormalSum total;
  for (const auto& [surface, motion] : pieces_)
    total.add(surface->sum_normals(ball, motion, reading_.smooth));
  const Vec3& sum = reading_.smooth ? total.smooth : total.flat;
  // The faces of a closed shape cancel out.
  return length(sum) > 1e-6 * total.area ? SurfacePoint{spot.point, normalize(sum)} : spot;
}

std::optional<SurfacePoint> Ground::nearest(const Vec3& point, const Vec3& preferred,
                                            bool any_ties) const {
  const double noise = noise_at(point);
  double best = infinity;
  std::vector<Hit> ties;
  for (const auto& [surface, motion] : pieces_) {
    surface->near(point, best, motion, [&](const Facet& facet) {
      const Vec3 weights = facet.triangle.closest_weights(point);
      const double away = distance(facet.triangle.at(weights), point);
      if (!std::isfinite(away)) return best + noise;
      if (away < best - noise) ties.clear();
      if (away <= best + noise) ties.push_back({facet, weights, away});
      best = std::min(best, away);
      return best + noise;
    });
  }
  if (ties.empty()) return std::nullopt;
  std::ranges::sort(ties, {}, [](const Hit& hit) { return order_of(hit.facet); });
  const auto point_of = [](const Hit& hit) { return hit.facet.triangle.at(hit.weights); };
  const Vec3 found = point_of(ties.front());

  const double slack = slack_at(found);
  std::vector<Hit> faces = faces_within(found, slack);
  for (const Hit& tie : ties) {
    if (any_ties && distance(point_of(tie), found) > slack) faces.push_back(tie);
  }
  Vec3 sum = zero;
  for (const Hit& hit : faces) {
    sum += hit.facet.triangle.angle_around(point_of(hit), slack) * normal_of(hit);
  }
  if (length(sum) > 1e-3) {
    const SurfacePoint front = averaged({found, normalize(sum)});
    const bool is_back = belongs_on_back(front, point, preferred) && has_open_back(ties.front());
    return is_back ? SurfacePoint{found, -front.normal} : front;
  }

  const Vec3 side = best > slack ? point - found : preferred;
  faces.push_back(ties.front());
  const auto facing = [&](const Hit& hit) { return dot(hit.facet.normal(), side); };
  return averaged({found, normal_of(*std::ranges::max_element(faces, {}, facing))});
}

std::optional<Ground::Hit> Ground::cast(const Ray& ray, double reach,
                                        FunctionRef<bool(const Facet&)> counts) const {
  const double slack = slack_at(ray.origin);
  const double noise = noise_at(ray.origin);
  // Of faces that the ray meets together: an upward one, then one that it truly crosses.
  const auto rank = [&](const Hit& hit) {
    return std::tuple{hit.facet.normal().y <= 0, hit.outside > noise ? hit.outside : 0,
                      order_of(hit.facet)};
  };
  std::vector<Hit> hits;
  for (const auto& [surface, motion] : pieces_) {
    surface->along(ray, -slack, reach + slack, motion, [&](const Facet& facet) {
      const std::optional<Triangle::Crossing> crossing = facet.triangle.cross_ray(ray, slack);
      if (crossing && crossing->along >= -slack && crossing->along <= reach + slack &&
          counts(facet)) {
        hits.push_back({facet, crossing->weights, crossing->along, crossing->outside});
        // A near miss on a steep face may be far ahead of the true crossing beside it.
        if (crossing->outside <= noise) reach = std::min(reach, crossing->along);
      }
      return reach + slack;
    });
  }
  if (std::ranges::any_of(hits, [&](const Hit& hit) { return hit.outside <= noise; })) {
    std::erase_if(hits, [&](const Hit& hit) {
      return hit.outside > noise && std::abs(hit.distance - reach) < 100 * slack;
    });
  }
  if (hits.empty()) return std::nullopt;
  const double first = std::ranges::min(hits, {}, &Hit::distance).distance;
  std::erase_if(hits, [&](const Hit& hit) { return hit.distance > first + slack; });
  return std::ranges::min(hits, {}, rank);
}

/// Tells whether the face is double-sided, with open air behind it and not the inside of its mesh.
bool Ground::has_open_back(const Hit& hit) const {
  if (!hit.facet.is_double_sided()) return false;
  const Vec3 normal = hit.facet.normal();
  const Vec3 away = normal.y < -level ? y_axis : -normal;
  const Vec3 point = hit.facet.triangle.at(hit.weights);
  const std::optional<Hit> next =
      cast({point + 3 * slack_at(point) * away, away}, infinity,
           [&](const Facet& facet) { return facet.part == hit.facet.part; });
  return !next || dot(next->facet.normal(), away) <= 0;
}

bool Ground::is_top(const Hit& hit) const { return faces_up(hit.facet) || has_open_back(hit); }

std::optional<Ground::Hit> Ground::first_top(const Ray& ray, double reach) const {
  const std::optional<Hit> first = cast(
      ray, reach, [](const Facet& facet) { return faces_up(facet) || facet.is_double_sided(); });
  if (!first || is_top(*first)) return first;
  return cast(ray, reach, [](const Facet& facet) { return faces_up(facet); });
}

SurfacePoint Ground::top_at(const Vec3& point, const Hit& hit) const {
  const SurfacePoint front = averaged({point, normal_of(hit)});
  return faces_up(hit.facet) ? front : SurfacePoint{point, -front.normal};
}

std::optional<SurfacePoint> Ground::below(const Vec3& point) const {
  Ray ray{point, -y_axis};
  std::optional<Hit> hit = cast(ray, infinity, any_facet);
  if (!hit || !is_top(*hit)) {
    ray.direction = y_axis;
    hit = first_top(ray, infinity);
  }
  if (!hit || !std::isfinite(hit->distance)) return std::nullopt;
  return top_at(point + hit->distance * ray.direction, *hit);
}

std::optional<SurfacePoint> Ground::climb(Vec3 point, double headroom) const {
  constexpr int most_layers = 256;
  std::optional<SurfacePoint> top;
  for (int layer = 0; layer < most_layers; ++layer) {
    const Vec3 start = point + 3 * slack_at(point) * y_axis;
    const std::optional<Hit> hit = cast({start, y_axis}, infinity, [&](const Facet& facet) {
      return std::abs(facet.normal().y) > level;
    });
    if (!hit) break;
    // The underside of a step that leaves no room is passed through, and that of a ceiling is not.
    const auto is_its_underside = [&](const Facet& facet) {
      return facet.part == hit->facet.part && !faces_up(facet);
    };
    const bool is_inside =
        faces_up(hit->facet) && cast({start, -y_axis}, infinity, is_its_underside);
    const double room = faces_up(hit->facet) ? headroom : headroom / 2;
    if (hit->distance > room && !is_inside) break;
    point = start + hit->distance * y_axis;
    if (is_top(*hit)) top = top_at(point, *hit);
  }
  return top;
}

bool Ground::has_face_in_line(const Vec3& point) const {
  return cast({point, -y_axis}, infinity, any_facet) || cast({point, y_axis}, infinity, any_facet);
}

std::optional<SurfacePoint> Ground::touching(const Vec3& point) const {
  const std::optional<Hit> hit = first_top({point, -y_axis}, 0);
  if (!hit) return std::nullopt;
  return top_at(point - hit->distance * y_axis, *hit);
}

}  // namespace gltfaim
