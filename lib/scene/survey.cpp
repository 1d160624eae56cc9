#include "scene/survey.hpp"

#include <algorithm>
#include <ranges>
#include <set>

#include <fmt/format.h>

#include "core/error.hpp"
#include "core/limits.hpp"
#include "math/convex_hull.hpp"

namespace gltfaim {
namespace {

std::vector<Vec3> hull_corners(std::span<const Vec3> points) {
  std::vector<Vec3> corners;
  for (const Triangle& face : convex_hull(points)) {
    corners.insert(corners.end(), face.corners.begin(), face.corners.end());
  }
  std::ranges::sort(corners, {}, [](const Vec3& v) { return std::tuple(v.x, v.y, v.z); });
  corners.erase(std::unique(corners.begin(), corners.end()), corners.end());
  return corners;
}

bool keeps_the_axes(const Mat3& linear) {
  return std::ranges::all_of(std::array{0, 1, 2}, [&](int row) {
    return std::ranges::count(std::array{linear[0][row], linear[1][row], linear[2][row]}, 0) >= 2;
  });
}

}  // namespace

Survey::Survey(Scene& scene, Log& log)
    : scene_(scene), pose_(scene), shapes_(scene, /*with_normals=*/false), nodes_(scene.size()) {
  number_scenes();
  std::set<std::uint32_t> unreadable;
  for (const NodeId node : scene.hierarchy().order()) {
    pose_.freeze(node);
    Measures& own = nodes_[node];
    own.is_hidden = scene[node].is_hidden;
    if (const NodeId parent = scene[node].parent; parent != none) {
      own.scene = nodes_[parent].scene;
      own.is_hidden |= nodes_[parent].is_hidden;
    }
    if (own.is_hidden || scene[node].mesh == none || unreadable.contains(scene[node].mesh))
      continue;
    try {
      add_parts(node);
    } catch (const Error& error) {
      unreadable.insert(scene[node].mesh);
      log.warning("meshes that cannot be measured", [&] {
        Diagnostic warning = error.diagnostic();
        warning.message += fmt::format("; the mesh of {} is left out", scene.label(node));
        return warning;
      });
    }
  }
  for (const NodeId node : std::views::reverse(scene.hierarchy().order())) {
    nodes_[node].whole.include(nodes_[node].own);
    if (scene[node].parent != none) nodes_[scene[node].parent].whole.include(nodes_[node].whole);
  }
}

/// Scenes that share a root count as one.
void Survey::number_scenes() {
  std::uint32_t count = 0;
  for (const Json& listed_scene : scene_.document().list("scenes")) {
    std::vector<NodeId> roots;
    try {
      for (const Json& root : listed_scene["nodes"].elements()) {
        roots.push_back(root.index(nodes_.size(), "node"));
      }
    } catch (const Error&) {
      // The rest of a damaged list counts as in no scene.
    }
    std::uint32_t number = count++;
    for (const NodeId root : roots) number = std::min(number, nodes_[root].scene);
    for (const NodeId root : roots) nodes_[root].scene = number;
  }
}

void Survey::add_parts(NodeId node) {
  const Mesh* mesh = shapes_.own_part(node, pose_).mesh;
  std::vector<Part> parts;
  if (scene_[node].skin != none) {
    parts.push_back({mesh});  // A skin leaves it in world space.
  } else if (scene_[node].is_instanced) {
    for (const Transform& one : pose_.instances(node)) {
      parts.push_back({mesh, world(node) * one.affine()});
    }
  } else {
    parts.push_back({mesh, world(node)});
  }
  if (parts_.size() + parts.size() > limits::placed_meshes) {
    throw Error(scene_.document().name(),
                fmt::format("cannot measure more than {} meshes", limits::placed_meshes));
  }
  Box box;
  for (const Part& part : parts) box.include(tight_box(part));
  if (!is_finite(box.size())) return;
  nodes_[node] = {box, {}, parts_.size(), parts.size(), nodes_[node].scene};
  parts_.insert(parts_.end(), parts.begin(), parts.end());
  owners_.resize(parts_.size(), node);
}

Box Survey::tight_box(const Part& part) {
  constexpr int uses_before_hull = 100;
  const Mesh& mesh = *part.mesh;
  if (mesh.box.empty()) return {};
  if (keeps_the_axes(part.placement.linear)) return part.placement.around(mesh.box);
  Outline& outline = outlines_[&mesh];
  if (++outline.uses == uses_before_hull) outline.corners = hull_corners(mesh.positions);
  const std::vector<Vec3>& points = outline.corners.empty() ? mesh.positions : outline.corners;
  measured_vertices_ += points.size();
  if (measured_vertices_ > limits::placed_vertices) {
    throw Error(scene_.document().name(),
                fmt::format("cannot measure more than {} vertices", limits::placed_vertices));
  }
  Box box;
  for (const Vec3& point : points) box.include(part.placement.point(point));
  return box;
}

std::span<const Part> Survey::own_parts(NodeId node) const {
  return std::span(parts_).subspan(nodes_[node].first_part, nodes_[node].part_count);
}

std::optional<Survey::Hit> Survey::cast(NodeId from, const Ray& ray, double reach,
                                        FunctionRef<bool(const Hit&)> accept) {
  if (!surface_) surface_.emplace(parts_, trees_);
  const double slack = 1e-9 * (1 + largest_part(ray.origin));
  std::optional<Hit> first;
  std::tuple<double, NodeId, std::uint32_t> best{reach, none, 0};
  surface_->along(ray, 0, reach, {}, [&](const Facet& facet) {
    const NodeId node = owners_[surface_->given_place(facet)];
    if (scene_.hierarchy().contains(from, node) || !share_a_scene(from, node)) return reach;
    const std::optional<Triangle::Crossing> crossing = facet.triangle.cross_ray(ray, slack);
    if (!crossing || crossing->along <= slack) return reach;
    const std::tuple rank{crossing->along, node, facet.face};
    const Hit hit{node, ray.origin + crossing->along * ray.direction, facet.normal()};
    if (rank >= best || !accept(hit)) return reach;
    best = rank;
    first = hit;
    return reach = crossing->along;
  });
  return first;
}

std::optional<Ray> Survey::beam(NodeId node) const {
  if (!scene_[node].has_camera_or_light()) return std::nullopt;
  if (scene_.kind_of(node) > Kind::directional) return std::nullopt;
  const Ray ray{world(node).origin, normalize(world(node).linear * -z_axis)};
  return is_finite(ray.origin + ray.direction) ? std::optional(ray) : std::nullopt;
}

std::optional<Survey::Hit> Survey::beam_hit(NodeId node) {
  const std::optional<Ray> ray = beam(node);
  if (!ray) return std::nullopt;
  const auto is_beyond_housing = [&](const Hit& hit) {
    const Box& box = own_box(hit.node);
    const bool surrounds = clamp(ray->origin, box.min, box.max) == ray->origin;
    return !surrounds || dot(hit.normal, ray->direction) < 0;
  };
  const std::optional<Hit> hit = cast(node, *ray, infinity, is_beyond_housing);
  return hit ? hit : cast(node, *ray, infinity, [](const Hit&) { return true; });
}

}  // namespace gltfaim
