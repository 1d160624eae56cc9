#include "scene/box_tree.hpp"

#include <set>

#include "math/judge.hpp"

namespace gltfaim {
namespace {

using namespace judge;

/// Scattered boxes: at the origin, tiny, and at the Earth's radius, beyond what 32 bits resolve.
class BoxTreeTest : public testing::TestWithParam<std::pair<double, double>> {
 protected:
  void SetUp() override {
    for (Box& box : boxes) {
      box.include(somewhere(1));
      box.include(box.min + dice.point(size / 5));
      bounds.include(box);
    }
  }
  Vec3 somewhere(double reach) { return center + dice.point(reach * size); }
  BoxTree build() {
    return {boxes.size(), bounds, [&](std::size_t item) { return boxes[item]; }};
  }

  const Vec3 center{GetParam().first};
  const double size = GetParam().second;
  Dice dice;
  std::vector<Box> boxes{300};
  Box bounds;
};

TEST_P(BoxTreeTest, FindsTheNearestWithoutLookingAtMost) {
  const BoxTree tree = build();
  std::size_t visits = 0;
  for (int i = 0; i < trials; ++i) {
    const Vec3 point = somewhere(i % 10 == 0 ? 1000 : 1);
    const auto gap = [&](const Box& box) {
      return distance(point, clamp(point, box.min, box.max));
    };
    double expected = infinity;
    for (const Box& box : boxes) expected = std::min(expected, gap(box));

    double found = infinity;
    tree.near(point, infinity, [&](std::uint32_t item) {
      ++visits;
      return found = std::min(found, gap(boxes[item]));
    });
    ASSERT_EQ(found, expected);
  }
  EXPECT_LT(visits, trials * boxes.size() / 4);
}

TEST_P(BoxTreeTest, OffersABoxThatARayOnlyGrazes) {
  const BoxTree tree = build();
  for (std::uint32_t item = 0; item < boxes.size(); ++item) {
    const Vec3 direction = (item % 2 == 0 ? -y_axis : dice.direction()) * size;
    const double steps = item % 3 == 0 ? 1e6 : 0.5;
    std::set<std::uint32_t> offered;
    tree.along({boxes[item].max - steps * direction, direction}, 0, steps, [&](std::uint32_t one) {
      offered.insert(one);
      return steps;
    });
    ASSERT_TRUE(offered.contains(item)) << item;
    ASSERT_LT(offered.size(), boxes.size() / 4);
  }
}

INSTANTIATE_TEST_SUITE_P(, BoxTreeTest,
                         testing::Values(std::pair{0.0, 1.0}, std::pair{0.0, 1e-9},
                                         std::pair{6.4e6, 1.0}));

}  // namespace
}  // namespace gltfaim
