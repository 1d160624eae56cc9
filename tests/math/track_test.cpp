#include "math/track.hpp"

#include "math/judge.hpp"

namespace gltfaim {
namespace {

using namespace judge;

TEST(Track, PlaysInAnyOrderAndHoldsItsEnds) {
  struct Moment {
    double time_s, linear, step;
  };
  Track track{.times_s = {1, 2, 4, 5}, .values = {Vec4(10), Vec4(20), Vec4(0), Vec4(7)}};
  std::size_t cursor = 0;
  for (const auto& [time_s, linear, step] : std::vector<Moment>{
           {0, 10, 10}, {1.5, 15, 10}, {2, 20, 20}, {9, 7, 7}, {3.5, 5, 20}, {-1, 10, 10}}) {
    track.interpolation = Interpolation::linear;
    EXPECT_DOUBLE_EQ(track.vector_at(time_s, cursor).x, linear) << time_s;
    track.interpolation = Interpolation::step;
    EXPECT_EQ(track.vector_at(time_s, cursor).x, step) << time_s;
  }
}

TEST(Track, ASplineReproducesACubic) {
  // t³ and its slope at 1 and 3; the outer tangents must play no part.
  const Track track{Interpolation::cubic_spline,
                    {1, 3},
                    {Vec4(99), Vec4(1), Vec4(3), Vec4(27), Vec4(27), Vec4(99)}};
  std::size_t cursor = 0;
  for (const double t : {1.0, 1.3, 2.5, 3.0}) {
    EXPECT_NEAR(track.vector_at(t, cursor).x, t * t * t, 1e-12);
    EXPECT_NEAR(length(track.rotation_at(t, cursor)), 1, 1e-12);
  }
}

TEST(Track, ASplineThroughZeroIsStillARotation) {
  const Vec4 turn = xyzw(about(y_axis, 40));
  const Track track{
      Interpolation::cubic_spline, {0, 2}, {Vec4(0), turn, Vec4(0), Vec4(0), -turn, Vec4(0)}};
  std::size_t cursor = 0;
  EXPECT_LT(apart(track.rotation_at(1, cursor), about(y_axis, 40)), 1e-9);
}

TEST(Track, RotatesEvenlyAlongTheShorterArc) {
  const Track track{.times_s = {0, 4}, .values = {xyzw(identity), -xyzw(about(y_axis, 120))}};
  std::size_t cursor = 0;
  EXPECT_LT(apart(track.rotation_at(1, cursor), about(y_axis, 30)), 1e-9);
}

}  // namespace
}  // namespace gltfaim
