#include "scene/planes.hpp"

#include "math/judge.hpp"
#include "scene/meshes.hpp"

namespace gltfaim {
namespace {

using namespace judge;

/// As a file would store them: turned, and rounded to 32 bits.
Mesh stored(std::vector<Triangle> triangles, const Quat& turn) {
  for (Triangle& triangle : triangles) {
    for (Vec3& corner : triangle.corners) corner = glm::vec3(turn * corner);
  }
  return mesh_of(triangles);
}

TEST(Planes, GatherScatteredFacesButNotParallelOrOppositeOnes) {
  std::vector<Triangle> faces;
  add_quad(faces, y_axis, 2.0 * z_axis, 2.0 * x_axis);
  add_quad(faces, zero, 3.0 * x_axis, z_axis);
  for (int i = 0; i < 5; ++i) add_quad(faces, {2 * i, 0, i}, z_axis, x_axis);

  Dice dice;
  for (int i = 0; i < trials; ++i) {
    const Quat turn = dice.rotation();
    const Mesh mesh = stored(faces, turn);
    const std::vector<Plane> planes = find_planes({{Part{&mesh}}}, mesh.box);
    ASSERT_EQ(planes.size(), 3);
    ASSERT_LT(distance(planes[0].area_normal / 2.0, turn * Vec3{0, 5, 0}), 1e-4);
    ASSERT_LT(distance(planes[1].area_normal / 2.0, turn * Vec3{0, 4, 0}), 1e-4);
    ASSERT_LT(distance(planes[2].area_normal / 2.0, turn * Vec3{0, -3, 0}), 1e-4);
    ASSERT_EQ(planes[0].first_face, 4);
  }
}

TEST(Planes, AMirroredCopyStillFacesTheSameWay) {
  const Mesh mesh = mesh_of({{{zero, z_axis, x_axis}}});
  const std::vector<Part> parts{{&mesh}, {&mesh, {scaling({-1, 1, 1})}}};
  const std::vector<Plane> planes = find_planes(parts, {-x_axis, {1, 0, 1}});
  ASSERT_EQ(planes.size(), 1);
  EXPECT_EQ(planes[0].area_normal, 2.0 * y_axis);
}

TEST(Planes, FlatnessAllowsRoundingAndTwoSidesButNoThickness) {
  Dice dice;
  for (const double thickness : {0.0, 0.001}) {
    std::vector<Triangle> faces;
    add_quad(faces, zero, x_axis, z_axis);
    add_quad(faces, thickness * y_axis, z_axis, x_axis);
    const Mesh mesh = stored(faces, dice.rotation());
    EXPECT_EQ(lie_in_one_plane({{Part{&mesh}}}, mesh.box), thickness == 0);
  }
}

TEST(Planes, ALineHasNone) {
  const Mesh line = mesh_of({{{zero, x_axis, 2.0 * x_axis}}});
  EXPECT_TRUE(find_planes({{Part{&line}}}, line.box).empty());
  EXPECT_FALSE(lie_in_one_plane({{Part{&line}}}, line.box));
  EXPECT_FALSE(plane_of_face(line, 0));
  EXPECT_FALSE(plane_of_face(line, 1));
}

}  // namespace
}  // namespace gltfaim
