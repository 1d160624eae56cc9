// The geometry behind `level`, `square` and `up: auto`.

#include "../math/judge.hpp"
#include "../scene/meshes.hpp"
#include "modes/stand/base.hpp"
#include "modes/stand/footprint.hpp"
#include "modes/stand/up_guess.hpp"

namespace gltfaim::stand {
namespace {

using Faces = std::vector<Triangle>;

void add_block(Faces& faces, const Vec3& low, const Vec3& high) {
  const Mat3 edges = judge::scaling(high - low);
  for (int axis = 0; axis < 3; ++axis) {
    add_quad(faces, low, edges[(axis + 2) % 3], edges[(axis + 1) % 3]);
    add_quad(faces, high, -edges[(axis + 1) % 3], -edges[(axis + 2) % 3]);
  }
}

Mesh block_mesh(const Vec3& low, const Vec3& high) {
  Faces faces;
  add_block(faces, low, high);
  return mesh_of(faces);
}

/// A chair that stands on `foot`.
Mesh chair_mesh(const Vec3& foot) {
  Faces faces;
  for (const Vec3& leg : {Vec3(-4, 0, -4), Vec3(3, 0, -4), Vec3(-4, 0, 3), Vec3(3, 0, 3)}) {
    add_block(faces, foot + leg, foot + leg + Vec3(1, 8, 1));
  }
  add_block(faces, foot + Vec3(-5, 8, -5), foot + Vec3(5, 9, 5));
  add_block(faces, foot + Vec3(-4, 9, -4), foot + Vec3(4, 18, -3));
  return mesh_of(faces);
}

/// Points on a ball of radius 1, flattened below `floor`, and each moved by up to `noise`.
Mesh ball_cloud(int count, double floor, double noise) {
  judge::Dice dice;
  Mesh mesh;
  for (int i = 0; i < count; ++i) {
    const double y = 1 - (2 * i + 1.0) / count;
    const double radius = std::sqrt(1 - y * y);
    const Vec3 point(radius * std::cos(2.4 * i), std::max(y, floor), radius * std::sin(2.4 * i));
    mesh.positions.push_back(point + dice.point(noise));
  }
  return mesh;
}

/// A mesh, and the body that it makes once a matrix is applied.
struct Posed {
  Posed(Mesh shape, const Mat3& linear) : mesh(std::move(shape)), part{&mesh, {linear}} {}
  [[nodiscard]] Body body() const { return Body({&part, 1}); }
  [[nodiscard]] std::optional<Vec3> level(const Vec3& up = y_axis) const {
    return level_up(body(), *hull_normals(body()), up);
  }
  [[nodiscard]] UpGuess guess(const UpHints& hints = {}) const {
    return guess_up(*measure_sides(body()), hints);
  }

  Mesh mesh;
  Part part;
};

Mat3 turn_about(const Vec3& axis, double degrees) {
  return mat3_cast(judge::about(normalize(axis), degrees));
}

TEST(LevelUp, FindsThePlaneOfTheFeetAndThenKeepsIt) {
  judge::Dice dice;
  for (int trial = 0; trial < 20; ++trial) {
    const Mat3 tilt = turn_about(dice.direction(), dice.number(0, 34));
    const Posed chair(chair_mesh(dice.point(50)), tilt);
    const std::optional<Vec3> up = chair.level();
    ASSERT_TRUE(up);
    EXPECT_LT(judge::apart(*up, tilt * y_axis), 1e-9);
    EXPECT_EQ(chair.level(*up), up);
  }
}

TEST(LevelUp, SeesThroughTheNoiseOfAScan) {
  const Mat3 tilt = turn_about({1, 0, 2}, 22);
  const Posed small(ball_cloud(2000, -0.7, 0.003), tilt);
  const Posed large(ball_cloud(30'000, -0.7, 0.003), tilt);
  ASSERT_TRUE(large.body().is_large());
  for (const Posed* scan : {&small, &large}) {
    EXPECT_LT(judge::apart(scan->level().value(), tilt * y_axis), 0.1);
  }
}

TEST(LevelUp, IsExactForALargeBodyWithAFlatBase) {
  const Mat3 tilt = turn_about({3, 1, -1}, 30);
  const Posed dome(ball_cloud(30'000, -0.9, 0), tilt);
  EXPECT_LT(judge::apart(dome.level().value(), tilt * y_axis), 1e-6);
}

TEST(LevelUp, FindsNoBaseOnABallOrBeyondItsReach) {
  const Posed ball(ball_cloud(500, -1, 0), Mat3(1));
  const Posed on_edge(block_mesh(zero, {1, 1, 1}), turn_about(z_axis, 40));
  EXPECT_FALSE(ball.level());
  EXPECT_FALSE(on_edge.level());
}

TEST(FootprintSide, FollowsTheLongSideOfABlock) {
  for (const double degrees : {0.0, 17.0, 45.0, 130.0}) {
    const Mat3 turn = turn_about(x_axis, 20) * turn_about(y_axis, degrees);
    const Posed block(block_mesh(zero, {3, 5, 1}), turn);
    const Vec3 direction =
        footprint_side(block.body(), turn * y_axis, turn * Vec3(1, 0, 1))->value();
    EXPECT_NEAR(std::abs(dot(direction, turn * x_axis)), 1, 1e-12) << degrees;
  }
}

TEST(FootprintSide, IsEmptyForWhatIsRoundAndFailsForAPoint) {
  const Posed ball(ball_cloud(500, -1, 0), Mat3(1));
  const Posed pole(block_mesh(zero, y_axis), Mat3(1));
  EXPECT_FALSE(*footprint_side(ball.body(), y_axis, x_axis));
  EXPECT_EQ(footprint_side(pole.body(), y_axis, x_axis).status, no_footprint);
}

TEST(GuessUp, StandsAChairUpFromEachSideMirroredOrNot) {
  for (const Mat3& turn : {Mat3(1), turn_about(x_axis, 90), turn_about(x_axis, 180),
                           turn_about(z_axis, 90), Mat3(-1) * turn_about(x_axis, 90)}) {
    const UpGuess guess = Posed(chair_mesh(zero), turn).guess();
    EXPECT_FALSE(guess.rival);
    EXPECT_LT(judge::apart(guess.up, turn * y_axis), 1e-9);
    EXPECT_TRUE(guess.reason.starts_with("its origin is at the bottom")) << guess.reason;
  }
}

TEST(GuessUp, IsUnsureOfABlockWithItsOriginInTheMiddleOrAtACorner) {
  EXPECT_TRUE(Posed(block_mesh(Vec3(-1), Vec3(1)), Mat3(1)).guess().rival);
  EXPECT_TRUE(Posed(block_mesh(zero, {1, 2, 3}), Mat3(1)).guess().rival);
}

TEST(GuessUp, TrustsASkeletonAndPassesOverTheForwardAxis) {
  const Posed block(block_mesh({-1, 0, 0}, {1, 2, 2}), Mat3(1));
  EXPECT_EQ(block.guess({.skeleton_up = Vec3(-5, 1, 1)}).up, -x_axis);
  const UpGuess guess = block.guess({.forward = -y_axis});
  EXPECT_EQ(guess.up, z_axis);
  EXPECT_FALSE(guess.rival);
}

TEST(Body, GivesTheCauseWhenItsGeometryHasNoAnswer) {
  const auto expect_cause = [](const Mesh& mesh, const Mat3& linear, SolveStatus cause) {
    const Posed posed(mesh, linear);
    EXPECT_EQ(hull_normals(posed.body()).status, cause);
    EXPECT_EQ(measure_sides(posed.body()).status, cause);
  };
  const Mat3 tilt = turn_about({1, 2, 3}, 20);
  expect_cause({}, tilt, no_geometry);
  for (const Vec3& size : {zero, x_axis, Vec3(1, 0, 1)}) {
    expect_cause(block_mesh(zero, size), tilt, no_volume);
  }
  for (const double scale : {1e200, infinity, std::nan("")}) {
    expect_cause(chair_mesh(zero), tilt * scale, SolveStatus::out_of_range);
  }
}

}  // namespace
}  // namespace gltfaim::stand
