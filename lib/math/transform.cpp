#include "math/transform.hpp"

namespace gltfaim {
namespace {

inline Mat3 cofactors(const Mat3& matrix) {
  return {cross(matrix[1], matrix[2]), cross(matrix[2], matrix[0]), cross(matrix[0], matrix[1])};
}

/// `volume` is the determinant.
inline bool is_flat(const Mat3& matrix, double volume) {
  const double upright_volume =
      largest_part(matrix[0]) * largest_part(matrix[1]) * largest_part(matrix[2]);
  return !std::isnormal(volume) || std::abs(volume) <= 1e-14 * upright_volume;
}

}  // namespace

Box Affine::around(const Box& local) const {
  if (local.empty()) return {};
  const Vec3 center = point(local.center());
  const Vec3 half = Mat3(abs(linear[0]), abs(linear[1]), abs(linear[2])) * local.size() / 2.0;
  return {center - half, center + half};
}

Transform decompose(const Affine& matrix) {
  const Mat3& m = matrix.linear;
  const Vec3 x = length(m[0]) > 0 ? normalize(m[0]) * handedness(m) : x_axis;
  const Vec3 upright = across(across(m[1], x), x);  // The second pass removes rounding.
  const Vec3 y = length(upright) > 1e-15 * length(m[1]) ? normalize(upright) : any_perpendicular(x);
  const Mat3 axes(x, y, cross(x, y));
  const Mat3 stretch = transpose(axes) * m;
  return {.placement = {matrix.origin, normalize(glm::quat_cast(axes))},
          .scale = {stretch[0].x, stretch[1].y, stretch[2].z},
          .shear = {stretch[1].x, stretch[2].x, stretch[2].y}};
}

std::optional<Mat3> invert(const Mat3& matrix) {
  const Mat3 faces = cofactors(matrix);
  const double volume = dot(matrix[0], faces[0]);
  if (is_flat(matrix, volume)) return std::nullopt;
  return transpose(faces) * (1 / volume);
}

std::optional<Affine> invert(const Affine& affine) {
  const std::optional<Mat3> back = invert(affine.linear);
  if (!back) return std::nullopt;
  return Affine{*back, -(*back * affine.origin)};
}

Mat3 normal_matrix(const Mat3& matrix) {
  const Mat3 faces = cofactors(matrix);
  const double volume = dot(matrix[0], faces[0]);
  return volume < 0 && !is_flat(matrix, volume) ? -faces : faces;
}

double largest_gain(const Mat3& matrix) {
  // Gershgorin's bound on the eigenvalues of the metric.
  const Mat3 metric = transpose(matrix) * matrix;
  return std::sqrt(largest_part(abs(metric[0]) + abs(metric[1]) + abs(metric[2])));
}

double distortion(const Mat3& matrix) {
  const std::optional<Mat3> back = invert(matrix);
  return back ? largest_gain(matrix) * largest_gain(*back) : infinity;
}

Magnification magnification(const Mat3& matrix) {
  const Vec3 squares(dot(matrix[0], matrix[0]), dot(matrix[1], matrix[1]),
                     dot(matrix[2], matrix[2]));
  const double skew = std::abs(dot(matrix[0], matrix[1])) + std::abs(dot(matrix[1], matrix[2])) +
                      std::abs(dot(matrix[2], matrix[0]));
  const double most = largest_part(squares) + skew;
  const double least = glm::min(squares.x, glm::min(squares.y, squares.z)) - skew;
  if (least > 0.9 * most) return {std::sqrt(most), std::sqrt(most / least)};
  return {largest_gain(matrix), distortion(matrix)};
}

}  // namespace gltfaim
