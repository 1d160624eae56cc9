#include "preview/ray_caster.hpp"

namespace gltfaim::picture {
namespace {

// These are in multiples of `unit`. Three such lengths are multiplied in 32 bits.
constexpr double least_length = 1e-7;
constexpr double greatest_length = 1e10;

/// Gives a flattened transform a trace of thickness, since it has to be inverted.
Affine thickened(const Affine& affine) {
  if (distortion(affine.linear) < 1e6) return affine;
  Transform transform = decompose(affine);
  const double least = 1e-6 * largest_gain(affine.linear);
  for (int axis = 0; axis < 3; ++axis) {
    if (std::abs(transform.scale[axis]) < least) transform.scale[axis] = least;
  }
  return transform.affine();
}

}  // namespace

RayCaster::RayCaster(std::span<const DrawItem> items, TriangleTrees& trees, const Vec3& center,
                     double unit)
    : center_(center), unit_(unit) {
  std::vector<Bvh::Bounds> boxes;
  for (const DrawItem& item : items) {
    const Mesh& mesh = *item.mesh;
    const double mesh_size = largest_part(mesh.box.size());
    const Affine in_units{item.placement.linear * (mesh_size / unit),
                          (item.placement.point(mesh.box.center()) - center) / unit};
    const double size = largest_gain(in_units.linear);
    const bool is_in_range =
        size > least_length && size + length(in_units.origin) < greatest_length;
    if (mesh.faces.empty() || !is_in_range) continue;

    const Affine placement = thickened(in_units);
    const Vec3 half = mesh.box.size() / (2 * mesh_size) + 1e-6;
    boxes.push_back(Bvh::bounds_of(placement.around({-half, half})));
    instances_.push_back({&item, &trees.try_emplace(&mesh, mesh).first->second,
                          inverse(placement.linear), placement.origin});
  }
  tree_ = Bvh(std::move(boxes), 1);
}

std::optional<Hit> RayCaster::first_hit(const Ray& ray, double from, double to) const {
  const Vec3 origin = (ray.origin - center_) / unit_;
  const bool is_in_range = length(origin) + length(ray.direction) < greatest_length && from < to;
  if (!is_in_range) return std::nullopt;
  const auto in_units = [&](double along) {
    return static_cast<float>(std::min(along / unit_, greatest_length));
  };
  const glm::vec3 start(origin);
  const glm::vec3 direction(ray.direction);
  const float near = in_units(from);

  TriangleTree::Hit nearest{.along = in_units(to)};
  const DrawItem* item = nullptr;
  tree_.along(start, direction, near, nearest.along, [&](std::uint32_t leaf) {
    const Instance& instance = instances_[tree_.order()[leaf]];
    const glm::mat3& into_tree = instance.into_tree;
    if (instance.tree->find_nearer(into_tree * (start - instance.origin), into_tree * direction,
                                   near, nearest)) {
      item = instance.item;
    }
    return nearest.along;
  });
  if (item == nullptr) return std::nullopt;

  Facet facet{item->mesh->triangle(nearest.face), item, nearest.face, item->placement.linear};
  for (Vec3& corner : facet.triangle.corners) corner = item->placement.point(corner);
  const double along = nearest.along * unit_;
  return Hit{.item = item,
             .facet = facet,
             .weights = nearest.weights,
             .along = along,
             .beyond = along * (1 + 4e-6) + least_length * unit_};
}

}  // namespace gltfaim::picture
