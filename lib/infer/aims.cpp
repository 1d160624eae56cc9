#include "infer/aims.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace gltfaim {
namespace {

constexpr double written_error_rad = 1e-6;
/// A place this near to a beam is on it by design. It is well within what `check` allows.
constexpr double on_beam_rad = glm::radians(0.002);

/// The places that an artist aims at, and that a ray may pass without a hit: the origins and the
/// centres of nodes.
class Landmarks {
 public:
  struct Landmark {
    NodeId node;
    Vec3 point;
    bool is_locator;  ///< The node is an empty with no children, which is there to be aimed at.
  };

  explicit Landmarks(Survey& survey) : survey_(survey), all_(gather(survey)), tree_(index(all_)) {}

  /// Returns the nearest on the beam of `source`. A locator that is named after the source comes
  /// first, then one of the node that the beam hits, and then any other locator.
  [[nodiscard]] std::optional<Landmark> on_beam(NodeId source, const Ray& beam, NodeId hit) const {
    const Scene& scene = survey_.scene();
    const Hierarchy& hierarchy = scene.hierarchy();
    const auto priority = [&](const Landmark& landmark) {
      const std::string_view name = scene[source].name;
      if (landmark.is_locator)
        return !name.empty() && scene[landmark.node].name.starts_with(name) ? 0 : 2;
      return landmark.node == hit ? 1 : 3;
    };
    std::optional<std::tuple<int, double, std::uint32_t>> best;
    tree_.along(beam, 0, infinity, [&](std::uint32_t i) {
      const auto& [node, point, is_locator] = all_[i];
      const Vec3 way = point - beam.origin;
      const bool is_related = hierarchy.contains(node, source) || hierarchy.contains(source, node);
      const bool is_ahead = dot(way, beam.direction) > 1e-6 * (1 + largest_part(point));
      if (!is_related && is_ahead && survey_.share_a_scene(source, node) &&
          angle_between(way, beam.direction) < on_beam_rad) {
        const std::tuple rank{priority(all_[i]), length(way), i};
        best = std::min(best.value_or(rank), rank);
      }
      return infinity;
    });
    return best ? std::optional(all_[std::get<2>(*best)]) : std::nullopt;
  }

 private:
  static std::vector<Landmark> gather(Survey& survey) {
    Scene& scene = survey.scene();
    std::vector<Landmark> all;
    for (const NodeId node : scene.hierarchy().order()) {
      const Affine world = survey.world(node);
      if (scene[node].skin != none || !is_finite(world.origin) || !invert(world)) continue;
      const bool is_leaf = scene.hierarchy().subtree(node).size() == 1;
      all.push_back({node, world.origin, is_leaf && scene.kind_of(node) == Kind::empty});
      const Box& box = survey.whole_box(node);
      if (!box.empty()) all.push_back({node, box.center(), false});
    }
    return all;
  }

  static BoxTree index(std::span<const Landmark> all) {
    Box bounds;
    for (const Landmark& landmark : all) bounds.include(landmark.point);
    const double margin = all.empty() ? 0 : on_beam_rad * length(bounds.size());
    return {all.size(), {bounds.min - margin, bounds.max + margin}, [&](std::size_t i) {
              return Box{all[i].point - margin, all[i].point + margin};
            }};
  }

  Survey& survey_;
  std::vector<Landmark> all_;
  BoxTree tree_;
};

/// A skinned mesh moves with its joints alone, so the nearest of those stands for it.
NodeId carrier_of(const Survey::Hit& hit, NodeId source, Survey& survey) {
  Scene& scene = survey.scene();
  if (scene[hit.node].skin == none) return hit.node;
  std::pair<double, NodeId> nearest{infinity, none};
  for (const NodeId joint : scene.joints(scene[hit.node].skin)) {
    if (scene.hierarchy().contains(source, joint)) continue;
    nearest = std::min(nearest, {distance(survey.world(joint).origin, hit.point), joint});
  }
  return nearest.second;
}

/// Returns the key that keeps the node's roll, or nothing if it is upright.
std::string roll_key(const Ray& beam, const Mat3& to_world) {
  constexpr double steep_rad = glm::radians(1.0);
  const Vec3 up = normalize(across(to_world[1], beam.direction));
  const Vec3 level_up = across(y_axis, beam.direction);
  const bool is_upright = length(level_up) > steep_rad && angle_between(up, level_up) < 2e-6;
  return is_upright ? "" : ", world-up: " + yaml_axis(up);
}

/// Returns the node that a beam is on, and the point of it. The node may be `none`.
std::pair<NodeId, Vec3> find_subject(NodeId source, const Ray& beam, Survey& survey,
                                     const Landmarks& landmarks) {
  const std::optional<Survey::Hit> hit = survey.beam_hit(source);
  const auto landmark = landmarks.on_beam(source, beam, hit ? hit->node : none);
  if (landmark) {
    const double along = dot(landmark->point - beam.origin, beam.direction);
    // A point on its surface tells when the subject turns, as its middle would not.
    const bool hit_is_better = hit && !landmark->is_locator &&
                               (survey.scene().hierarchy().contains(landmark->node, hit->node) ||
                                distance(hit->point, beam.origin) < along);
    if (!hit_is_better) return {landmark->node, beam.origin + along * beam.direction};
  }
  const NodeId carrier = hit ? carrier_of(*hit, source, survey) : none;
  if (carrier != none && invert(survey.world(carrier))) return {carrier, hit->point};
  return {none, beam.origin + beam.direction};
}

}  // namespace

std::vector<InferredRule> infer_aims(Survey& survey) {
  std::vector<InferredRule> rules;
  std::optional<Landmarks> landmarks;
  for (const NodeId source : survey.scene().hierarchy().order()) {
    const std::optional<Ray> beam = survey.beam(source);
    if (!beam) continue;
    if (!landmarks) landmarks.emplace(survey);
    const auto [target, point] = find_subject(source, *beam, survey, *landmarks);
    const double tolerance = written_error_rad * distance(point, beam->origin);
    const std::string place = yaml_local_point(point, survey.world(target), tolerance);
    std::string keys = "mode: look-at";
    if (target == none) {
      keys = fmt::format("target: {{ point: {} }}, {}", place, keys);
    } else if (place != yaml_vector(zero)) {
      keys += ", at: " + place;
    }
    keys += roll_key(*beam, survey.world(source).linear);
    rules.push_back({InferredRule::Section::aims, source, target, keys});
  }
  return rules;
}

}  // namespace gltfaim
