#pragma once

#include <optional>

#include "math/vectors.hpp"

namespace gltfaim {

/// A 4x4 matrix without its constant last row.
struct Affine {
  Mat3 linear{1};
  Vec3 origin = zero;

  [[nodiscard]] Vec3 point(const Vec3& local) const { return origin + linear * local; }
  [[nodiscard]] Box around(const Box& local) const;
  [[nodiscard]] friend Affine operator*(const Affine& outer, const Affine& inner) {
    return {outer.linear * inner.linear, outer.point(inner.origin)};
  }
};

/// The part of a local transform that rules may write.
struct Placement {
  Vec3 translation = zero;
  Quat rotation = identity;
};

/// A local transform: translation * rotation * stretch. With `shear`, it holds any matrix exactly.
struct Transform {
  Placement placement;
  Vec3 scale{1};
  Vec3 shear = zero;  ///< The xy, xz and yz entries of the stretch; zero but for `matrix` nodes.

  [[nodiscard]] Mat3 stretch() const {
    return {scale.x, 0, 0, shear.x, scale.y, 0, shear.y, shear.z, scale.z};
  }
  [[nodiscard]] Affine affine() const {
    const Mat3 axes = glm::mat3_cast(placement.rotation);
    if (shear != zero) return {axes * stretch(), placement.translation};
    return {{axes[0] * scale.x, axes[1] * scale.y, axes[2] * scale.z}, placement.translation};
  }
  [[nodiscard]] Transform at(const Placement& other) const { return {other, scale, shear}; }
  /// Whether the shear is more than the rounding of a 32-bit matrix.
  [[nodiscard]] bool is_sheared() const { return largest_part(shear) > 1e-5 * largest_part(scale); }
};

/// QR decomposition, at any scale. A mirror becomes a negative x scale.
[[nodiscard]] Transform decompose(const Affine& matrix);

/// Empty when `matrix` flattens space, however small or large it is otherwise.
[[nodiscard]] std::optional<Mat3> invert(const Mat3& matrix);
[[nodiscard]] std::optional<Affine> invert(const Affine& affine);

/// -1 for a mirror, else 1.
[[nodiscard]] inline double handedness(const Mat3& matrix) {
  return determinant(matrix) < 0 ? -1 : 1;
}

/// Takes normals where `matrix` takes points: the inverse transpose, up to a positive factor.
/// It scales a normal as the area behind it scales, and still serves a flattened mesh.
[[nodiscard]] Mat3 normal_matrix(const Mat3& matrix);

/// A bound on how much `matrix` lengthens any vector; exact for a rotation with uniform scale.
[[nodiscard]] double largest_gain(const Mat3& matrix);

/// A bound on how much `matrix` can magnify an angle: 1 unless it stretches; infinite if flat.
[[nodiscard]] double distortion(const Mat3& matrix);

/// The two bounds above.
struct Magnification {
  double gain = 1;
  double distortion = 1;
};

/// It is quick for a matrix that hardly stretches, as those of most clips do.
[[nodiscard]] Magnification magnification(const Mat3& matrix);

}  // namespace gltfaim
