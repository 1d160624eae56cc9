#pragma once

#include <optional>
#include <vector>

#include "scene/surface.hpp"

namespace gltfaim {

/// A point on the ground and the unit normal there, in world space.
struct SurfacePoint {
  Vec3 point;
  Vec3 normal;
};

/// Returns what the arithmetic of doubles may be off by at a point.
[[nodiscard]] inline double noise_at(const Vec3& point) {
  return 1e-12 + 1e-14 * largest_part(point);
}

/// Tells whether a source at `point` belongs on the back of a double-sided sheet. It does if it is
/// behind the sheet, or touches it with `preferred` pointing that way. A sheet that faces up always
/// offers its front, since what lies behind it is buried.
[[nodiscard]] bool belongs_on_back(const SurfacePoint& front, const Vec3& point,
                                   const Vec3& preferred);

/// This searches one or more surfaces at one moment, as a whole. The back of a double-sided face
/// counts as a face too, unless it lies inside a closed mesh.
class Ground {
 public:
  struct Piece {
    const Surface* surface;
    Affine motion{};  ///< It has moved so since it was built.
  };

  /// How a normal is taken.
  struct Reading {
    bool smooth = false;
    double radius = 0;
  };

  Ground(std::span<const Piece> pieces, const Reading& reading)
      : pieces_(pieces), reading_(reading) {}

  /// Faces that meet at the nearest point give their angle-weighted normal. With `any_ties`, so
  /// do faces elsewhere that are exactly as near. Where a sheet has two sides and `point` is on
  /// neither, the side toward `preferred` is taken.
  [[nodiscard]] std::optional<SurfacePoint> nearest(const Vec3& point, const Vec3& preferred,
                                                    bool any_ties) const;

  /// Returns the first face straight down, one that `point` touches included. If there is none, or
  /// it faces down, it returns the first upward face straight up.
  [[nodiscard]] std::optional<SurfacePoint> below(const Vec3& point) const;

  /// Returns the top of what covers `point`, a point of the ground: a solid that it is inside, or a
  /// sheet that leaves less than `headroom`. It returns nothing where there is room to stand.
  [[nodiscard]] std::optional<SurfacePoint> climb(Vec3 point, double headroom) const;

  /// Tells whether a face lies straight above or below `point`, whichever way it faces.
  [[nodiscard]] bool has_face_in_line(const Vec3& point) const;

  /// Returns the upward face that `point` lies on.
  [[nodiscard]] std::optional<SurfacePoint> touching(const Vec3& point) const;

 private:
  struct Hit {
    Facet facet;
    Vec3 weights;
    double distance;
    double outside = 0;
  };

  [[nodiscard]] double slack_at(const Vec3& point) const;
  [[nodiscard]] std::vector<Hit> faces_within(const Vec3& point, double radius) const;
  [[nodiscard]] std::optional<Hit> cast(const Ray& ray, double reach,
                                        FunctionRef<bool(const Facet&)> counts) const;
  [[nodiscard]] bool has_open_back(const Hit& hit) const;
  [[nodiscard]] bool is_top(const Hit& hit) const;
  [[nodiscard]] std::optional<Hit> first_top(const Ray& ray, double reach) const;
  [[nodiscard]] SurfacePoint top_at(const Vec3& point, const Hit& hit) const;
  [[nodiscard]] Vec3 normal_of(const Hit& hit) const;
  [[nodiscard]] SurfacePoint averaged(const SurfacePoint& spot) const;

  std::span<const Piece> pieces_;
  Reading reading_;
};

}  // namespace gltfaim
