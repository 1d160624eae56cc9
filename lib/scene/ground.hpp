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

/// One or more surfaces at one moment, searched as a whole.
class Ground {
 public:
  struct Piece {
    const Surface* surface;
    Affine motion{};  ///< Since the surface was built.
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

  /// The first face straight down, one that `point` touches included. If there is none, or it
  /// faces down, the first upward face straight up.
  [[nodiscard]] std::optional<SurfacePoint> below(const Vec3& point) const;

  /// The upward face that `point` lies on.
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
  [[nodiscard]] std::optional<Hit> cast(const Ray& ray, double reach, bool upward_only) const;
  [[nodiscard]] Vec3 normal_of(const Hit& hit) const;
  [[nodiscard]] SurfacePoint averaged(const SurfacePoint& spot) const;

  std::span<const Piece> pieces_;
  Reading reading_;
};

}  // namespace gltfaim
