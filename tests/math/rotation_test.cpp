#include "math/rotation.hpp"

#include "math/judge.hpp"

namespace gltfaim {
namespace {

using namespace judge;

TEST(Rotation, AnglesIgnoreSignAndStayAccurateWhenTiny) {
  EXPECT_NEAR(angle_between(about(x_axis, 10), -about(x_axis, 40)), 30 * degree, 1e-14);
  EXPECT_NEAR(angle_between(identity, about(x_axis, 1e-9)), 1e-9 * degree, 1e-20);
}

TEST(Rotation, AVectorTakesTheShorterWay) {
  EXPECT_LT(distance(rotation_vector(about(y_axis, 270)), -90 * degree * y_axis), 1e-14);
  EXPECT_EQ(rotation_vector(-identity), zero);
  EXPECT_EQ(from_rotation_vector(zero), identity);
}

TEST(Rotation, BlendDividesTheShorterArc) {
  Dice dice;
  for (int i = 0; i < trials; ++i) {
    const Quat from = dice.rotation();
    const Quat to = dice.rotation();
    const Quat between = slerp(from, to, 0.3);
    ASSERT_NEAR(apart(from, between), 0.3 * apart(from, to), 1e-9);
    ASSERT_NEAR(apart(between, to), 0.7 * apart(from, to), 1e-9);
  }
}

TEST(Rotation, SwingIsExactAndSmallestRightUpToAHalfTurn) {
  Dice dice;
  for (const double degrees : {0.0, 1e-7, 60.0, 179.9, 179.9999, 179.99999, 180.0}) {
    for (int i = 0; i < trials; ++i) {
      const Quat frame = dice.rotation();
      const Vec3 from = frame * z_axis;
      const Vec3 to = frame * about(x_axis, degrees) * z_axis;
      const Quat turn = swing(from * 1e-6, to * 1e6, i % 2 == 0 ? from : dice.direction());
      ASSERT_LT(apart(turn * from, to), 1e-7) << degrees;
      ASSERT_NEAR(apart(turn, identity), degrees, 1e-4);
    }
  }
}

TEST(Rotation, SwingTurnsOppositesAboutThePreferredAxis) {
  EXPECT_LT(apart(swing(z_axis, -z_axis, {0, 2, 1}), about(y_axis, 180)), 1e-9);
}

TEST(Rotation, TwistFindsBothAnglesOrTheClosest) {
  const Vec3 turning{1, 2, 0};
  const Vec3 fixed{0, 1, -1};  // The product is 2 + sin(angle).
  const Twists both = twist(y_axis, turning, fixed, 2.5);
  EXPECT_TRUE(both.exact);
  EXPECT_NEAR(both.angles_rad[0], 30 * degree, 1e-12);
  EXPECT_NEAR(both.angles_rad[1], 150 * degree, 1e-12);

  const Twists closest = twist(y_axis, turning, fixed, 4);
  EXPECT_FALSE(closest.exact);
  EXPECT_NEAR(closest.angles_rad[0], 90 * degree, 1e-12);
}

}  // namespace
}  // namespace gltfaim
