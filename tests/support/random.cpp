#include "support/random.hpp"

namespace gltfaim::test {

double Random::number(double low, double high) {
  // The standard's distributions differ between libraries; its engines do not.
  return low + (high - low) * static_cast<double>(engine_() >> 11) * 0x1p-53;
}

Vec3 Random::point(double reach) {
  return reach * Vec3{number(-1, 1), number(-1, 1), number(-1, 1)};
}

Vec3 Random::direction() { return glm::normalize(point(1)); }

Quat Random::rotation() { return glm::normalize(Quat{number(-1, 1), point(1)}); }

Vec3 Random::scale() {
  Vec3 factors = glm::exp2(point(1));
  for (int axis = 0; axis < 3; ++axis) {
    if (chance(0.2)) factors[axis] = -factors[axis];
  }
  return factors;
}

std::size_t Random::add_nested(Asset& asset, const std::string& name) {
  std::optional<Ref> last;
  for (auto ancestors = static_cast<int>(number(0, 4)); ancestors >= 0; --ancestors) {
    last = asset.add({.name = ancestors == 0 ? name : "",
                      .parent = last,
                      .at = point(3),
                      .rotation = rotation(),
                      .scale = scale(),
                      .as_matrix = chance(0.3)});
  }
  return *last->index;
}

Mesh Random::terrain(int cells, double half) {
  const double step = 2 * half / cells;
  Mesh mesh;
  for (int row = 0; row <= cells; ++row) {
    for (int column = 0; column <= cells; ++column) {
      const auto here = static_cast<double>(mesh.positions.size());
      const double next_row = here + cells + 1;
      mesh.positions.emplace_back(column * step - half, number(-0.3, 0.3) * step,
                                  row * step - half);
      if (row == cells || column == cells) continue;
      mesh.indices.insert(mesh.indices.end(),
                          {here, next_row, next_row + 1, here, next_row + 1, here + 1});
    }
  }
  return mesh;
}

}  // namespace gltfaim::test
