#pragma once

#include <memory>
#include <vector>

#include "math/solve_status.hpp"
#include "scene/ground.hpp"
#include "scene/height_grid.hpp"
#include "scene/pose.hpp"

namespace gltfaim {

/// Returns the height and the slope at a point whose normal is not level.
[[nodiscard]] inline GroundHeight height_of(const SurfacePoint& spot) {
  return {spot.point.y, Vec2(spot.normal.x, spot.normal.z) / -spot.normal.y};
}

/// The faces of some targets, as they lie at rest.
struct TargetSurface {
  Surface surface;
  std::vector<NodeId> owners{};        ///< Each part of the surface belongs to this target.
  std::unique_ptr<HeightGrid> grid{};  ///< It is only built for rules that read many heights.
};

/// A surface, and the node that carries it while a clip plays.
struct MovingSurface {
  TargetSurface* at_rest = nullptr;
  NodeId carrier = none;  ///< It is `none` if the surface stands still.
  Affine from_rest{};     ///< It undoes the carrier's world transform at rest.
};

/// The joined surface of some targets at one moment.
class PosedSurface {
 public:
  struct Nearest {
    Vec3 point;
    NodeId owner;
  };

  PosedSurface(std::span<const MovingSurface> surfaces, const Pose& pose);

  [[nodiscard]] Ground ground(const Ground::Reading& reading = {}) const {
    return {pieces(), reading};
  }
  /// Returns the face that `Ground::below` finds. A cursor must stay with the same surfaces.
  [[nodiscard]] std::optional<GroundHeight> height_below(const Vec3& point,
                                                         HeightGrid::Cursor& cursor) const;
  [[nodiscard]] SolveStatus why_none_below(const Vec3& point) const;
  /// Of points that are equally near, it returns that of the first face.
  [[nodiscard]] std::optional<Nearest> nearest(const Vec3& point) const;

 private:
  [[nodiscard]] std::span<const Ground::Piece> pieces() const {
    return surfaces_.size() == 1 ? std::span(&only_, 1) : several_;
  }

  std::span<const MovingSurface> surfaces_;
  Ground::Piece only_{};
  std::vector<Ground::Piece> several_;
  const HeightGrid* grid_ = nullptr;  // It serves while the surface has not been tilted.
  std::optional<Affine> into_grid_;   // It is empty if the surface has not moved.
};

}  // namespace gltfaim
