#include "modes/stand/surface_samples.hpp"

namespace gltfaim::stand {
namespace {

constexpr double sample_count = 16'000;

/// The weights of the n-th point of Roberts' R2 sequence, folded into a triangle.
Vec3 spread_weights(double n) {
  Vec2 at = glm::fract(n * Vec2(0.7548776662466927, 0.5698402909980532));
  if (at.x + at.y > 1) at = 1.0 - at;
  return {1 - at.x - at.y, at.x, at.y};
}

/// How much of the surface lies around each point of a lattice. A sample is shared among its eight
/// neighbours, so that a small shift makes only a small difference.
class Density {
 public:
  static constexpr int side = 12;

  explicit Density(std::span<const SurfaceSample> samples) {
    for (const SurfaceSample& sample : samples) {
      const Vec3 place = glm::clamp(sample.place, 0.0, 1 - 1e-9) * (side - 1.0);
      const glm::ivec3 low(place);
      for (int corner = 0; corner < 8; ++corner) {
        const glm::ivec3 point = low + (glm::ivec3(corner, corner >> 1, corner >> 2) & 1);
        const Vec3 share = 1.0 - abs(place - Vec3(point));
        shares_[index_of(point)] += share.x * share.y * share.z / sample_count;
      }
    }
  }

  [[nodiscard]] double operator[](const glm::ivec3& point) const {
    return shares_[index_of(point)];
  }

 private:
  static unsigned index_of(const glm::ivec3& point) {
    return static_cast<unsigned>((point.x * side + point.y) * side + point.z);
  }

  std::vector<double> shares_ = std::vector<double>(std::size_t{side} * side * side);
};

}  // namespace

std::vector<SurfaceSample> sample_surface(const Body& body, const Box& box) {
  double total = 0;
  body.for_each_face([&](const Triangle& face) { total += length(face.area_normal()); });
  std::vector<SurfaceSample> samples;
  if (!std::isnormal(total)) return samples;

  double due = 0;
  double taken = 0;
  body.for_each_face([&](const Triangle& face) {
    const Vec3 normal = face.area_normal();
    for (due += length(normal) / total * sample_count; taken + 0.5 < due; ++taken) {
      samples.push_back(
          {(face.at(spread_weights(taken)) - box.min) / box.size(), normalize(normal)});
    }
  });
  return samples;
}

Asymmetry measure_asymmetry(std::span<const SurfaceSample> samples) {
  constexpr int side = Density::side;
  const Density density(samples);
  Asymmetry sum{zero, zero};
  for (int i = 0; i < side * side * side; ++i) {
    const glm::ivec3 point(i / side / side, i / side % side, i % side);
    for (int axis = 0; axis < 3; ++axis) {
      glm::ivec3 mirrored = point;
      mirrored[axis] = side - 1 - point[axis];
      glm::ivec3 turned = point;
      turned[(axis + 1) % 3] = point[(axis + 2) % 3];
      turned[(axis + 2) % 3] = side - 1 - point[(axis + 1) % 3];
      sum.mirrored[axis] += std::abs(density[point] - density[mirrored]) / 2;
      sum.quarter_turn[axis] += std::abs(density[point] - density[turned]) / 2;
    }
  }
  return sum;
}

}  // namespace gltfaim::stand
