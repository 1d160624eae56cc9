#include "scene/box_tree.hpp"

#include <algorithm>

#include "core/parallel.hpp"

namespace gltfaim {
namespace {

constexpr std::size_t few_items = 12;
// The squares of such distances still fit in 32 bits.
constexpr double farthest_units = 1e12;

/// Rounds a distance up by more than 32-bit arithmetic can lose.
float generous(double units) {
  return static_cast<float>(std::min(units * (1 + 1e-5) + 1e-6, 10 * farthest_units));
}

}  // namespace

BoxTree::BoxTree(std::size_t count, const Box& bounds, FunctionRef<Box(std::size_t)> box_of)
    : count_(static_cast<std::uint32_t>(count)),
      center_(bounds.center()),
      unit_(largest_part(bounds.size())),
      // The second term covers the rounding of a mesh that lies far from its own origin.
      padding_(1e-6 + std::min(1e-6 * largest_part(center_) / unit_, 1e-4)) {
  if (count <= few_items || !std::isnormal(unit_)) return;
  std::vector<Bvh::Bounds> boxes(count);
  parallel_for(count, 4096, [&](std::size_t item) {
    const Box box = box_of(item);
    const Box padded{normalised(box.min) - padding_, normalised(box.max) + padding_};
    // A box that is not finite could be anywhere.
    boxes[item] = Bvh::bounds_of(is_finite(padded.size()) ? padded : Box{Vec3(-1), Vec3(1)});
  });
  tree_ = Bvh(std::move(boxes), 1);
}

void BoxTree::visit_all(Visit visit) const {
  for (std::uint32_t item = 0; item < count_; ++item) visit(item);
}

void BoxTree::near(const Vec3& point, double radius, Visit visit) const {
  if (tree_.order().empty()) return visit_all(visit);
  const Vec3 at = normalised(point);
  if (!(length(at) < farthest_units)) return visit_all(visit);
  const auto reach = [&](double distance) {
    const float units = generous(distance / unit_);
    return units * units;
  };
  tree_.near(at, reach(radius),
             [&](std::uint32_t leaf) { return reach(visit(tree_.order()[leaf])); });
}

void BoxTree::along(const Ray& ray, double from, double to, Visit visit) const {
  const double units_per_step = length(ray.direction) / unit_;
  if (tree_.order().empty() || !std::isnormal(units_per_step)) return visit_all(visit);

  // The ray is restarted just outside the bounds, where 32 bits are enough.
  const Vec3 direction = normalize(ray.direction);
  const double start =
      std::max(from, (-dot(normalised(ray.origin), direction) - 1) / units_per_step);
  const Vec3 origin = normalised(ray.origin + start * ray.direction);
  if (start > to || !(length(origin) < 2)) return;
  const auto reach = [&](double end) {
    return generous(std::max(end - start, 0.0) * units_per_step);
  };
  tree_.along(origin, direction, 0, reach(to),
              [&](std::uint32_t leaf) { return reach(visit(tree_.order()[leaf])); });
}

}  // namespace gltfaim
