#pragma once

#include <span>
#include <vector>

#include "math/transform.hpp"

namespace gltfaim {

/// Bones that share the turn of the last of them, as a spine and a neck share a head's.
class BoneChain {
 public:
  /// The shares run from the top down, in any unit. If all are zero, the last bone turns alone.
  explicit BoneChain(std::span<const double> shares);

  /// Takes the local transform of each bone, and the world transform of the top one's parent.
  /// It returns false if a scale of zero flattens a bone.
  [[nodiscard]] bool start_from(const Affine& parent_world, std::span<const Transform> locals);

  /// Turns each bone but the last by its share, and writes those rotations into `placements`.
  /// The turn is an axis of the world and an angle. It returns the last bone's parent in the world.
  [[nodiscard]] Affine bend(const Vec3& axis_world, double angle_rad,
                            std::span<Placement> placements) const;

  /// Returns the most that the last bone's origin moves for each radian of the turn.
  [[nodiscard]] double lever() const { return lever_; }

 private:
  struct Link {
    double share = 0;
    Transform local{};
    Mat3 axis_from_world{1};  // It takes the axis of a turn into the parent's space.
    Vec3 origin_world = zero;
  };

  std::vector<Link> links_;  // The last bone has none.
  Affine parent_world_;
  double lever_ = 0;
};

}  // namespace gltfaim
