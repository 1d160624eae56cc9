#include "infer/seats.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "scene/ground.hpp"

namespace gltfaim {
namespace {

// A prop stands if it floats or sinks by no more than these shares of its size and of its height.
constexpr double most_float = 0.02;
constexpr double most_sink = 0.25;
constexpr double least_normal_y = 0.5;  // Ground slopes by up to 60 degrees.
constexpr double written_error = 3e-7;

/// A point of a prop, in its own axes, and the ground under it.
struct Foothold {
  Vec3 local;
  NodeId ground;
  double gap;
};

class SeatFinder {
 public:
  explicit SeatFinder(Survey& survey)
      : survey_(survey), scene_(survey.scene()), grounds_(scene_.size(), none) {}

  void add_rules(NodeId prop, std::vector<InferredRule>& rules) {
    if (!may_be_prop(prop)) return;
    const std::optional<Foothold> hold = best_foothold(prop);
    if (!hold) return;
    const Affine world = survey_.world(prop);
    const Vec3 pivot = world.point(hold->local);
    const std::optional<SurfacePoint> touch =
        ground_under(pivot - hold->gap * y_axis, hold->ground);
    if (!touch) return;
    grounds_[prop] = hold->ground;

    const Vec3 normal = normalize(transpose(world.linear) * touch->normal);
    const double gap = rounded_within(pivot - touch->point, written_error).y;
    std::string keys = "mode: align-normal, normal: " + yaml_axis(normal);
    if (hold->local != zero) keys += ", pivot: " + yaml_vector(hold->local);
    if (gap != 0) keys += ", gap: " + yaml_number(gap);
    rules.push_back({InferredRule::Section::seats, prop, hold->ground, keys});
    rules.push_back(heading_rule(prop, hold->ground));
  }

 private:
  [[nodiscard]] bool may_be_prop(NodeId node) const {
    return !survey_.own_box(node).empty() && scene_[node].skin == none &&
           !scene_[node].is_instanced && !scene_.is(node, Kind::joint) &&
           !scene_[node].has_camera_or_light() && invert(survey_.world(node));
  }

  /// Nothing may stand, through others, on itself.
  [[nodiscard]] bool may_carry(NodeId ground, NodeId prop) const {
    constexpr int tallest_pile = 100;
    if (scene_[ground].skin != none || !invert(survey_.world(ground))) return false;
    for (int level = 0; ground != none; ++level, ground = grounds_[ground]) {
      if (level == tallest_pile || scene_.hierarchy().contains(prop, ground)) return false;
    }
    return true;
  }

  /// Returns its origin, the middle of its underside and its lowest vertex, in its own axes.
  [[nodiscard]] std::vector<Vec3> likely_feet(NodeId prop) const {
    const Part& part = survey_.own_parts(prop)[0];
    const Box& box = part.mesh->box;
    const Vec3 heights = transpose(part.placement.linear) * y_axis;
    const int up = dominant_axis(heights);
    Vec3 underside = box.center();
    underside[up] = heights[up] > 0 ? box.min[up] : box.max[up];
    const Vec3 lowest =
        std::ranges::min(part.mesh->positions, {}, [&](const Vec3& v) { return dot(v, heights); });

    std::vector<Vec3> feet{underside, lowest};
    const bool origin_is_within = distance(clamp(zero, box.min, box.max), zero) <= 1e-6;
    if (origin_is_within) feet.insert(feet.begin(), zero);
    for (Vec3& foot : feet) {
      foot = rounded_within(foot, written_error / largest_gain(part.placement.linear));
    }
    return feet;
  }

  [[nodiscard]] std::optional<Foothold> best_foothold(NodeId prop) {
    const Box& box = survey_.own_box(prop);
    const double size = length(box.size());
    const double margin = 1e-4 * size;
    const double highest = box.min.y + most_sink * box.size().y + margin;
    const auto is_ground = [&](const Survey::Hit& hit) {
      // A floor does not stand on the rug that lies level with it.
      const Box& other = survey_.own_box(hit.node);
      const bool is_lesser = other.min.y > box.min.y - margin && length(other.size()) <= size;
      return hit.normal.y > least_normal_y && !is_lesser && may_carry(hit.node, prop);
    };
    std::optional<Foothold> best;
    for (const Vec3& foot : likely_feet(prop)) {
      const Vec3 point = survey_.world(prop).point(foot);
      const double top = std::max(highest, point.y + margin);
      const double bottom = std::min(box.min.y, point.y) - most_float * box.size().y - margin;
      const std::optional<Survey::Hit> hit =
          survey_.cast(prop, {{point.x, top, point.z}, -y_axis}, top - bottom, is_ground);
      if (!hit) continue;
      const double gap = point.y - hit->point.y;
      if (!best || std::abs(gap) < std::abs(best->gap) - margin) best = {foot, hit->node, gap};
    }
    return best;
  }

  /// Asks as `align-normal` will, which settles the choice of a face at an edge.
  [[nodiscard]] std::optional<SurfacePoint> ground_under(const Vec3& point, NodeId ground) {
    const std::span<const Part> parts = survey_.own_parts(ground);
    auto surface = surfaces_.find(ground);
    if (surface == surfaces_.end()) {
      surface =
          surfaces_
              .try_emplace(ground, std::vector(parts.begin(), parts.end()), survey_.face_trees())
              .first;
    }
    const Ground::Piece piece{&surface->second};
    return Ground({&piece, 1}, {}).touching(point);
  }

  /// A prop that slides or spins takes a sideways line off a point of its ground. The line is
  /// skew, so that no slide along an axis follows it.
  [[nodiscard]] InferredRule heading_rule(NodeId prop, NodeId ground) const {
    const Affine world = survey_.world(prop);
    const int up = dominant_axis(transpose(world.linear) * y_axis);
    Vec3 forward = zero;
    forward[(up + 1) % 3] = 7;
    forward[(up + 2) % 3] = 3;
    const double reach = length(survey_.own_box(prop).size());
    const Vec3 point = world.origin + reach * normalize(world.linear * forward);
    return {InferredRule::Section::headings, prop, ground,
            fmt::format("mode: look-at, hinge: {}, forward: {}, at: {}", yaml_axis(Mat3(1)[up]),
                        yaml_vector(forward),
                        yaml_local_point(point, survey_.world(ground), 1e-6 * reach))};
  }

  Survey& survey_;
  Scene& scene_;
  std::vector<NodeId> grounds_;
  std::map<NodeId, Surface> surfaces_;
};

}  // namespace

std::vector<InferredRule> infer_seats(Survey& survey) {
  std::vector<InferredRule> rules;
  SeatFinder finder(survey);
  for (const NodeId node : survey.scene().hierarchy().order()) finder.add_rules(node, rules);
  return rules;
}

}  // namespace gltfaim
