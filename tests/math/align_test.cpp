#include "math/align.hpp"

#include "math/judge.hpp"

namespace gltfaim {
namespace {

using namespace judge;

TEST(Align, LaysAPlaneOntoTheWorldPlaneWithoutTwist) {
  Dice dice;
  for (int i = 0; i < trials; ++i) {
    const Mat3 parent = dice.matrix();
    const Quat rest = dice.rotation();
    const Vec3 normal = dice.direction();
    const Quat solved = align(parent, rest, y_axis, normal);

    const Mat3 world = parent * mat3_cast(solved);
    ASSERT_NEAR(dot(world * x_axis, normal), 0, 1e-12);
    ASSERT_NEAR(dot(world * z_axis, normal), 0, 1e-12);
    ASSERT_GT(dot(world * y_axis, normal), 0);
    ASSERT_NEAR(apart(rest, solved), apart(rest * y_axis, solved * y_axis), 1e-7);
  }
}

TEST(Align, APanelTurnedRightRoundStaysUprightUnderAnyParent) {
  Dice dice;
  for (int i = 0; i < trials; ++i) {
    const Mat3 parent = dice.matrix();
    const Vec3 up = inverse(parent) * y_axis;
    const Vec3 front = transpose(parent) * z_axis;
    const Quat solved = align(parent, identity, front, -z_axis);
    ASSERT_LT(apart(solved * front, -front), 1e-8);
    ASSERT_LT(apart(parent * (solved * up), y_axis), 1e-8);
  }
}

TEST(Align, AFloorBecomesACeiling) {
  EXPECT_LT(apart(align(Mat3(1), identity, y_axis, -y_axis) * y_axis, -y_axis), 1e-9);
}

TEST(Align, ATiltLimitKeepsTheDirectionOfTheSlope) {
  const Vec3 slope = about(z_axis, 45) * y_axis;
  EXPECT_EQ(limit_tilt(slope, 50 * degree), slope);
  EXPECT_LT(apart(limit_tilt(slope, 10 * degree), about(z_axis, 10) * y_axis), 1e-9);
  EXPECT_NEAR(apart(limit_tilt(-y_axis, 10 * degree), y_axis), 10, 1e-9);
}

}  // namespace
}  // namespace gltfaim
