#include "scene/face_clusters.hpp"

#include <algorithm>

namespace gltfaim {

/// This halves the faces along their longest extent, as a k-d tree does.
struct FaceClusters::Builder {
  static constexpr std::uint32_t leaf_size = 8;

  struct Item {
    glm::vec3 place;
    std::uint32_t face;
  };

  const Mesh& mesh;
  const Mat3& linear;
  FunctionRef<NormalSum(std::uint32_t)> sum_of;
  std::vector<Cluster>& clusters;
  std::vector<Item> items{};

  void list_items() {
    items.reserve(mesh.faces.size());
    for (std::uint32_t face = 0; face < mesh.faces.size(); ++face) {
      const Vec3 place = linear * (mesh.triangle(face).at(Vec3{1.0 / 3}) - mesh.box.center());
      items.push_back({is_finite(place) ? glm::clamp(place, -1e30, 1e30) : zero, face});
    }
  }

  Cluster add(std::uint32_t begin, std::uint32_t end) {
    const std::size_t slot = clusters.size();
    Cluster cluster = clusters.emplace_back(Cluster{.begin = begin, .end = end});
    const std::span<Item> some = std::span(items).subspan(begin, end - begin);
    if (some.size() <= leaf_size) {
      for (const Item& item : some) {
        for (const Vec3& corner : mesh.triangle(item.face).corners)
          cluster.box.include(linear * corner);
        cluster.sum.add(sum_of(item.face));
      }
    } else {
      Box places;
      const std::size_t stride = 1 + some.size() / 61;
      for (std::size_t i = 0; i < some.size(); i += stride) places.include(some[i].place);
      const std::uint32_t middle = begin + (end - begin) / 2;
      std::ranges::nth_element(
          some, some.begin() + (middle - begin), {},
          [axis = dominant_axis(places.size())](const Item& item) { return item.place[axis]; });
      for (const Cluster& half : {add(begin, middle), add(middle, end)}) {
        cluster.box.include(half.box);
        cluster.sum.add(half.sum);
      }
    }
    cluster.next = static_cast<std::uint32_t>(clusters.size());
    return clusters[slot] = cluster;
  }
};

FaceClusters::FaceClusters(const Mesh& mesh, const Mat3& linear,
                           FunctionRef<NormalSum(std::uint32_t face)> sum_of) {
  Builder builder{mesh, linear, sum_of, clusters_};
  builder.list_items();
  builder.add(0, static_cast<std::uint32_t>(mesh.faces.size()));
  faces_.reserve(mesh.faces.size());
  for (const Builder::Item& item : builder.items) faces_.push_back(item.face);
}

NormalSum FaceClusters::sum_within(const Ball& ball, const Affine& placement,
                                   FunctionRef<void(std::uint32_t face)> visit_rim) const {
  const double gain = largest_gain(placement.linear);
  const Mat3 spread{abs(placement.linear[0]), abs(placement.linear[1]), abs(placement.linear[2])};
  const double slack = 1e-9 * ball.radius + 1e-14 * largest_part(ball.center);
  NormalSum sum;
  for (std::uint32_t i = 0; i < clusters_.size();) {
    const Cluster& cluster = clusters_[i];
    // A cluster lies within both a sphere and a box, and either may be the tighter.
    const Vec3 half = cluster.box.size() / 2.0;
    const Vec3 offset = abs(placement.point(cluster.box.center()) - ball.center);
    const double sphere = gain * length(half);
    const double least =
        std::max(length(offset) - sphere, length(glm::max(offset - spread * half, zero)));
    const double most = std::min(length(offset) + sphere, length(offset + spread * half));
    if (most < ball.radius - slack) {
      sum.add(cluster.sum);
    } else if (least <= ball.radius + slack && cluster.next != i + 1) {
      ++i;
      continue;
    } else if (least <= ball.radius + slack) {
      for (std::uint32_t k = cluster.begin; k < cluster.end; ++k) visit_rim(faces_[k]);
    }
    i = cluster.next;
  }
  return sum;
}

}  // namespace gltfaim
