#include "math/transform.hpp"

#include "math/judge.hpp"

namespace gltfaim {
namespace {

using namespace judge;

double difference(const Mat3& a, const Mat3& b) {
  return distance(a[0], b[0]) + distance(a[1], b[1]) + distance(a[2], b[2]);
}

TEST(Transform, DecomposingLosesNothingAtAnyScale) {
  Dice dice;
  for (const Vec3& scale : {Vec3(1), Vec3(1e-20), Vec3(1e20), Vec3(0, 1, 1), Vec3(1, 0, 1)}) {
    for (int i = 0; i < trials; ++i) {
      const Affine matrix{dice.matrix() * scaling(scale), dice.point(9)};
      const Affine rebuilt = decompose(matrix).affine();
      ASSERT_LT(difference(rebuilt.linear, matrix.linear), 1e-13 * scale.z);
      ASSERT_EQ(rebuilt.origin, matrix.origin);
    }
  }
}

TEST(Transform, AMirrorBecomesANegativeXScale) {
  const Quat rotation = about({0.6, 0, 0.8}, 70);
  const Transform parts = decompose({mat3_cast(rotation) * scaling({-2, 3, 4})});
  EXPECT_LT(distance(parts.scale, Vec3(-2, 3, 4)), 1e-12);
  EXPECT_LT(apart(parts.placement.rotation, rotation), 1e-9);
  EXPECT_FALSE(parts.is_sheared());
  EXPECT_TRUE(decompose({scaling({-2, 3, 4}) * mat3_cast(rotation)}).is_sheared());
}

TEST(Transform, OnlyAFlatMatrixHasNoInverse) {
  Dice dice;
  for (int i = 0; i < trials; ++i) {
    const Mat3 tiny = dice.matrix() * 1e-20;
    ASSERT_LT(difference(invert(tiny).value() * tiny, Mat3(1)), 1e-12);
    ASSERT_FALSE(invert(dice.matrix() * scaling({1, 0, 1}) * dice.matrix()));
  }
}

TEST(Transform, NormalsGoByTheInverseTranspose) {
  Dice dice;
  for (int i = 0; i < trials; ++i) {
    const Mat3 matrix = dice.matrix();
    const Vec3 normal = dice.direction();
    ASSERT_LT(apart(normal_matrix(matrix) * normal, transpose(inverse(matrix)) * normal), 1e-9);
  }
  EXPECT_EQ(normal_matrix(scaling({2, 0, 3})) * y_axis, Vec3(0, 6, 0));
}

TEST(Transform, BoundsHoldAndAreTightWithoutStretch) {
  Dice dice;
  for (int i = 0; i < trials; ++i) {
    const Mat3 matrix = dice.matrix();
    const Vec3 a = dice.direction();
    const Vec3 b = a + dice.point(0.01);
    ASSERT_LE(length(matrix * a), largest_gain(matrix));
    ASSERT_LE(apart(matrix * a, matrix * b), distortion(matrix) * apart(a, b));
  }
  const Mat3 uniform = mat3_cast(dice.rotation()) * 5.0;
  EXPECT_NEAR(largest_gain(uniform), 5, 1e-12);
  EXPECT_NEAR(distortion(uniform), 1, 1e-12);
  EXPECT_EQ(distortion(scaling({1, 0, 1})), infinity);
}

TEST(Transform, ABoxGoesWhereItsCornersGo) {
  const Affine outer{mat3_cast(about(z_axis, 90)), {10, 0, 0}};
  const Box box = (outer * Affine{scaling({-2, 1, 1}), y_axis}).around({zero, {1, 2, 3}});
  EXPECT_LT(distance(box.min, Vec3(7, -2, 0)) + distance(box.max, Vec3(9, 0, 3)), 1e-12);
  EXPECT_TRUE(outer.around({}).empty());
}

}  // namespace
}  // namespace gltfaim
