#include "math/cuts.hpp"

#include "judge.hpp"

namespace gltfaim {
namespace {

std::vector<TimeSpan> cuts_of(const std::vector<double>& times_s, const std::vector<double>& places,
                              Interpolation interpolation = Interpolation::linear) {
  Track track{interpolation, times_s};
  for (const double x : places) track.values.emplace_back(x, 0, 0, 0);
  return find_cuts(std::array{&std::as_const(track)});
}

TEST(Cuts, AreShortSpansTenTimesFasterThanBothNeighbours) {
  const std::vector<TimeSpan> cuts = cuts_of({0, 1, 1.04, 2.04}, {0, 1, 1.5, 2.5});
  ASSERT_EQ(cuts.size(), 1U);
  EXPECT_EQ(cuts[0].start_s, 1);
  EXPECT_EQ(cuts[0].end_s, 1.04);
  EXPECT_TRUE(cuts_of({0, 1, 1.04, 2.04}, {0, 1, 1.3, 2.3}).empty());
  EXPECT_TRUE(cuts_of({0, 1, 1.04, 2.04}, {0, 1, 1.5, 9}).empty());
  EXPECT_TRUE(cuts_of({0, 1, 1.06, 2.06}, {0, 1, 50, 51}).empty());
}

TEST(Cuts, AreStepKeysThatChangeTheValue) {
  const std::vector<TimeSpan> cuts = cuts_of({0, 1, 2}, {0, 0, 5}, Interpolation::step);
  ASSERT_EQ(cuts.size(), 1U);
  EXPECT_TRUE(has_cut(cuts, {1.99, 2.01}));
  EXPECT_FALSE(has_cut(cuts, {0, 1.99}));
}

}  // namespace
}  // namespace gltfaim
