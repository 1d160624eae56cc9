#include "scene/surface.hpp"

#include <algorithm>

namespace gltfaim {
namespace {

/// Drops the parts that cannot be searched, and notes where the others stood.
std::vector<Part> with_faces(std::vector<Part> parts, std::vector<std::size_t>& places) {
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const Mesh& mesh = *parts[i].mesh;
    if (mesh.faces.empty() || !is_finite(parts[i].placement.around(mesh.box).size())) continue;
    parts[places.size()] = parts[i];
    places.push_back(i);
  }
  parts.resize(places.size());
  return parts;
}

BoxTree tree_of_parts(std::span<const Part> parts) {
  const auto box_of = [&](std::size_t i) { return parts[i].placement.around(parts[i].mesh->box); };
  Box bounds;
  for (std::size_t i = 0; i < parts.size(); ++i) bounds.include(box_of(i));
  return {parts.size(), bounds, box_of};
}

/// Hands a face to `visit`, and keeps `reach` up to date. A face has no normal, and is left out, if
/// it is degenerate or if the square of its area is beyond the range of numbers.
void offer(const Part& part, std::uint32_t face, const Affine& to_world, Surface::Visit visit,
           double& reach) {
  Facet facet{part.mesh->triangle(face), &part, face, to_world.linear};
  for (Vec3& corner : facet.triangle.corners) corner = to_world.point(corner);
  const Vec3 normal = facet.triangle.area_normal();
  if (std::isnormal(dot(normal, normal)) && !facet.triangle.is_degenerate()) reach = visit(facet);
}

NormalSum weighted_normals(const Facet& facet) {
  const double area = length(facet.triangle.area_normal());
  return {area * facet.normal(), area * facet.smooth_normal(Vec3{1.0 / 3}), area};
}

/// Returns the normals of a face if it passes `counts`, and else nothing.
template <class Test>
NormalSum normals_if(const Part& part, std::uint32_t face, const Affine& to_world,
                     const Test& counts) {
  NormalSum sum;
  double unused = 0;
  const auto add = [&](const Facet& facet) {
    if (counts(facet.triangle)) sum = weighted_normals(facet);
    return 0.0;
  };
  offer(part, face, to_world, add, unused);
  return sum;
}

bool touches(const Triangle& triangle, const FaceClusters::Ball& ball) {
  const auto is_inside = [&](const Vec3& point) {
    return distance(point, ball.center) <= ball.radius;
  };
  return is_inside(triangle.corners[0]) ||
         is_inside(triangle.at(triangle.closest_weights(ball.center)));
}

NormalSum sum_part_normals(const Part& part, const FaceTrees::Entry& entry,
                           const FaceClusters::Ball& ball, const Affine& motion, bool is_smooth) {
  constexpr std::size_t most_without_clusters = 128;
  NormalSum sum;
  const Affine to_world = motion * part.placement;
  const auto add = [&](std::uint32_t face) {
    sum.add(
        normals_if(part, face, to_world, [&](const Triangle& one) { return touches(one, ball); }));
  };

  // Sums of smooth normals cannot be carried through a stretch.
  const Affine into_tree = entry.into_tree * invert(motion).value_or(Affine{});
  const std::optional<Affine> from_tree = invert(into_tree);
  const bool may_cluster = from_tree && (!is_smooth || distortion(from_tree->linear) < 1 + 1e-6);
  std::vector<std::uint32_t> faces;
  const auto are_many = [&] { return may_cluster && faces.size() > most_without_clusters; };
  const double reach = ball.radius * largest_gain(into_tree.linear);
  entry.tree->near(into_tree.point(ball.center), reach, [&](std::uint32_t face) {
    faces.push_back(face);
    return are_many() ? 0 : reach;
  });
  if (!are_many()) {
    std::ranges::sort(faces);
    std::ranges::for_each(faces, add);
    return sum;
  }

  const FaceClusters& clusters = entry.tree->clusters([&](std::uint32_t face, const Mat3& linear) {
    return normals_if(part, face, {linear}, [](const Triangle&) { return true; });
  });
  const NormalSum inner = clusters.sum_within(ball, *from_tree, add);
  const Mat3 scale_area = normal_matrix(from_tree->linear);
  sum.add(
      {scale_area * inner.flat, scale_area * inner.smooth, largest_gain(scale_area) * inner.area});
  return sum;
}

Ray carried(const Affine& affine, const Ray& ray) {
  return {affine.point(ray.origin), affine.linear * ray.direction};
}

}  // namespace

Vec3 Facet::smooth_normal(const Vec3& weights) const {
  const Mesh& mesh = *part->mesh;
  if (mesh.normals.empty()) return normal();
  const auto& [a, b, c] = mesh.faces[face];
  const Vec3 blend =
      normal_matrix(to_world) * (Mat3(mesh.normals[a], mesh.normals[b], mesh.normals[c]) * weights);
  return std::isnormal(dot(blend, blend)) ? normalize(blend) : normal();
}

Surface::Surface(std::vector<Part> parts, FaceTrees& trees)
    : parts_(with_faces(std::move(parts), given_places_)), tree_(tree_of_parts(parts_)) {
  for (const Part& part : parts_) {
    entries_.push_back(trees.entry_for(part));
    const Box& box = part.mesh->box;
    const double largest = std::max(largest_part(box.min), largest_part(box.max));
    rounding_ = std::max(rounding_, 1e-7 * largest * largest_gain(part.placement.linear));
  }
}

void Surface::near(const Vec3& point, double radius, const Affine& motion, Visit visit) const {
  const std::optional<Affine> back = invert(motion);
  if (!back) return;
  const Vec3 at_rest = back->point(point);
  const double gain = largest_gain(back->linear);
  tree_.near(at_rest, radius * gain, [&](std::uint32_t i) {
    const FaceTrees::Entry& entry = entries_[i];
    const Affine to_world = motion * parts_[i].placement;
    entry.tree->near(entry.into_tree.point(at_rest), radius * gain * entry.gain, [&](auto face) {
      offer(parts_[i], face, to_world, visit, radius);
      return radius * gain * entry.gain;
    });
    return radius * gain;
  });
}

NormalSum Surface::sum_normals(const FaceClusters::Ball& ball, const Affine& motion,
                               bool is_smooth) const {
  const std::optional<Affine> back = invert(motion);
  if (!back) return {};
  const double reach = ball.radius * largest_gain(back->linear);
  std::vector<std::uint32_t> nearby;
  tree_.near(back->point(ball.center), reach, [&](std::uint32_t i) {
    nearby.push_back(i);
    return reach;
  });
  std::ranges::sort(nearby);
  NormalSum sum;
  for (const std::uint32_t i : nearby)
    sum.add(sum_part_normals(parts_[i], entries_[i], ball, motion, is_smooth));
  return sum;
}

void Surface::along(const Ray& ray, double from, double to, const Affine& motion,
                    Visit visit) const {
  const std::optional<Affine> back = invert(motion);
  if (!back) return;
  const Ray at_rest = carried(*back, ray);
  tree_.along(at_rest, from, to, [&](std::uint32_t i) {
    const Affine to_world = motion * parts_[i].placement;
    entries_[i].tree->along(carried(entries_[i].into_tree, at_rest), from, to, [&](auto face) {
      offer(parts_[i], face, to_world, visit, to);
      return to;
    });
    return to;
  });
}

}  // namespace gltfaim
