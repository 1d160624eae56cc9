#pragma once

#include "constraint/scene_cache.hpp"

namespace gltfaim {

/// The value of the key `feet`. With neither member, it is `auto`.
struct Feet {
  std::vector<Vec3> points{};
  std::optional<Selector> nodes{};

  [[nodiscard]] bool is_automatic() const { return points.empty() && !nodes; }
};

/// A descendant that serves as a foot, in the axes of the source.
struct FootNode {
  const Geometry* geometry;
  Vec3 origin;

  /// A node with no geometry is a marker, and stands for its origin.
  [[nodiscard]] Vec3 lowest_point(const Vec3& up) const {
    return geometry->box().empty() ? origin : geometry->sole(up).lowest;
  }
};

/// Returns the feet among a task's `landmarks`, as the file has them at rest. A pattern often
/// matches a wheel's hub cap too, or the group of all wheels, and neither is taken for a foot.
[[nodiscard]] std::vector<FootNode> find_foot_nodes(const Task& task, SceneCache& cache);

}  // namespace gltfaim
