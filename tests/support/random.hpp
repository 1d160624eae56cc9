#pragma once

#include <cstdint>
#include <random>
#include <string>

#include "support/asset.hpp"

namespace gltfaim::test {

/// Seeded values for property tests.
class Random {
 public:
  explicit Random(std::uint64_t seed) : engine_(seed) {}

  double number(double low, double high);
  bool chance(double probability = 0.5) { return number(0, 1) < probability; }
  /// Within `reach` of the origin along each axis.
  Vec3 point(double reach);
  Vec3 direction();
  Quat rotation();
  /// Stretched by up to 4:1, and often mirrored.
  Vec3 scale();
  Trs transform() { return {point(3), rotation(), scale()}; }

  /// Adds a node below up to three new ancestors. Each has a random `transform`, and some store it
  /// as a matrix. Returns the node's index.
  std::size_t add_nested(Asset& asset, const std::string& name);

  /// Bumpy ground that faces up, of `cells` by `cells` squares reaching `half` along x and z.
  Mesh terrain(int cells, double half);

 private:
  std::mt19937_64 engine_;
};

}  // namespace gltfaim::test
