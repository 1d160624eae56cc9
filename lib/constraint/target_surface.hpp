#pragma once

#include <memory>
#include <vector>

#include "math/solve_status.hpp"
#include "scene/ground.hpp"
#include "scene/height_grid.hpp"
#include "scene/pose.hpp"

namespace gltfaim {

/// A surface, and the node that carries it while a clip plays.
struct MovingSurface {
  Surface surface;
  NodeId carrier = none;               ///< It is `none` if the surface stands still.
  Affine from_rest{};                  ///< It undoes the carrier's world transform at rest.
  std::vector<NodeId> owners{};        ///< Each part of the surface belongs to this target.
  std::unique_ptr<HeightGrid> grid{};  ///< It is only built for rules that read many heights.
};

/// The joined surface of some targets at one moment.
class PosedSurface {
 public:
  /// `pose` is null if they are at rest.
  PosedSurface(std::span<const MovingSurface> surfaces, const Pose* pose);

  [[nodiscard]] Ground ground(const Ground::Reading& reading = {}) const {
    return {pieces(), reading};
  }
  /// Returns the face that `Ground::below` finds.
  [[nodiscard]] std::optional<GroundHeight> height_below(const Vec3& point) const;
  [[nodiscard]] SolveStatus why_none_below(const Vec3& point) const;
  /// Returns the target whose surface is nearest to a point.
  [[nodiscard]] NodeId owner_near(const Vec3& point) const;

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
