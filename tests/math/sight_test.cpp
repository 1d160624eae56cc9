#include "math/sight.hpp"

#include <random>

#include <gtest/gtest.h>

namespace gltfaim {
namespace {

Quat upright_aim(const Vec3& way) {
  return glm::angleAxis(std::atan2(way.x, way.z), y_axis) *
         glm::angleAxis(-std::atan2(way.y, std::hypot(way.x, way.z)), x_axis);
}

Sight sight_of(const Vec3& way) { return {way, std::hypot(way.x, way.z)}; }

TEST(Sight, BoundsHowFarAnAimStraysFromASteadyTurn) {
  std::mt19937 random(1);
  std::normal_distribution<double> normal;
  const auto any_vector = [&] { return Vec3{normal(random), normal(random), normal(random)}; };
  double closest_share = 0;
  for (int trial = 0; trial < 2000; ++trial) {
    const Vec3 from = any_vector();
    const Vec3 to = from + 0.05 * any_vector();
    const double bound_rad = sight_of(from).sag_rad(sight_of(to));
    for (const double share : {0.1, 0.3, 0.5, 0.7, 0.9}) {
      const Quat miss = glm::slerp(upright_aim(from), upright_aim(to), share) *
                        conjugate(upright_aim(mix(from, to, share)));
      const double miss_rad = 2 * std::asin(length(Vec3(miss.x, miss.y, miss.z)));
      ASSERT_LE(miss_rad, bound_rad) << trial;
      closest_share = std::max(closest_share, miss_rad / bound_rad);
    }
  }
  EXPECT_GT(closest_share, 0.4);
}

TEST(Sight, PromisesNothingForATargetThatCrossesTheAxisOrForAnotherRotation) {
  EXPECT_EQ(sight_of({-1, 5, 0}).sag_rad(sight_of({1, 5, 0})), infinity);
  EXPECT_EQ(Sight{}.sag_rad({}), infinity);
}

}  // namespace
}  // namespace gltfaim
