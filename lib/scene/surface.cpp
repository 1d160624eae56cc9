#include "scene/surface.hpp"

#include <algorithm>

namespace gltfaim {
namespace {

constexpr double tolerable_distortion = 1.5;
// About 300 MiB of trees. Further stretched copies share, and are slower to search.
constexpr std::size_t most_stretched_faces = 8'000'000;

std::optional<Affine> inverse_of(const Affine& affine) {
  const std::optional<Mat3> back = invert(affine.linear);
  if (!back) return std::nullopt;
  return Affine{*back, -(*back * affine.origin)};
}

BoxTree tree_of_faces(const Mesh& mesh, const Mat3& linear) {
  const bool is_plain = linear == Mat3(1);
  const auto box_of = [&](std::size_t face) {
    Box box;
    for (const std::uint32_t vertex : mesh.faces[face]) {
      box.include(is_plain ? mesh.positions[vertex] : linear * mesh.positions[vertex]);
    }
    return box;
  };
  return {mesh.faces.size(), Affine{linear}.around(mesh.box), box_of};
}

std::vector<Part> with_faces(std::vector<Part> parts) {
  std::erase_if(parts, [](const Part& part) {
    return part.mesh->faces.empty() || !is_finite(part.placement.around(part.mesh->box).size());
  });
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

FaceTrees::Entry FaceTrees::entry_for(const Part& part) {
  const auto& [mesh, placement] = part;
  const std::optional<Affine> back = inverse_of(placement);
  const bool is_stretched = distortion(placement.linear) > tolerable_distortion;
  if (!back || (is_stretched && stretched_faces_ < most_stretched_faces)) {
    stretched_faces_ += mesh->faces.size();
    return {&stretched_.emplace_back(tree_of_faces(*mesh, placement.linear)),
            {Mat3(1), -placement.origin},
            1};
  }
  auto tree = shared_.find(mesh);
  if (tree == shared_.end()) tree = shared_.emplace(mesh, tree_of_faces(*mesh, Mat3(1))).first;
  return {&tree->second, *back, largest_gain(back->linear)};
}

Surface::Surface(std::vector<Part> parts, FaceTrees& trees)
    : parts_(with_faces(std::move(parts))), tree_(tree_of_parts(parts_)) {
  for (const Part& part : parts_) {
    entries_.push_back(trees.entry_for(part));
    const Box& box = part.mesh->box;
    const double largest = std::max(largest_part(box.min), largest_part(box.max));
    rounding_ = std::max(rounding_, 1e-7 * largest * largest_gain(part.placement.linear));
  }
}

void Surface::near(const Vec3& point, double radius, const Affine& motion, Visit visit) const {
  const std::optional<Affine> back = inverse_of(motion);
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

void Surface::along(const Ray& ray, double from, double to, const Affine& motion,
                    Visit visit) const {
  const std::optional<Affine> back = inverse_of(motion);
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
