#pragma once

#include <algorithm>
#include <optional>
#include <span>

#include "core/function_ref.hpp"
#include "math/align.hpp"
#include "math/polygon.hpp"

namespace gltfaim {

/// The ground over one place, in the world.
struct GroundHeight {
  double height = 0;
  Vec2 slope{0};     ///< The ground rises by this much for each unit along x, and along z.
  double reach = 0;  ///< Within this distance, there is no ground but this plane.
};

/// How well a body stands.
struct Footing {
  double gap = 0;  ///< No foot is further than this above or below the ground.
  double tilt_rad = 0;
};

/// Makes each figure of `worst` at least that of `found`.
inline void keep_worst(std::optional<Footing>& worst, const std::optional<Footing>& found) {
  if (!found) return;
  const Footing known = worst.value_or(*found);
  worst = {std::max(known.gap, found->gap), std::max(known.tilt_rad, found->tilt_rad)};
}

/// Stands a rigid body on the ground by its feet. It allocates nothing, and its answers depend on
/// its arguments alone. Rotations are in the parent's space, and exact under any invertible parent.
class FeetFit {
 public:
  /// Its vectors have the body's own scale applied, and no rotation.
  struct Body {
    Mat3 to_world{1};
    Vec3 pivot_world = zero;
    Quat start = identity;  ///< This rotation gives the heading.
    Vec3 normal = y_axis;   ///< It has unit length, and points up when the body is upright.
    Vec3 front = z_axis;    ///< It does not lie along the normal.
  };
  struct Foot {
    Vec3 arm = zero;  ///< It leads from the pivot to the foot.

    // The fit keeps its notes here.
    Vec3 in_frame = zero;  ///< It is the arm in the frame of the `Tilter`.
    Vec3 world = zero;     ///< The foot was last tried here.
    bool is_grounded = false;
    Vec2 place{0};
    GroundHeight ground{};

    [[nodiscard]] double clearance() const {
      return world.y - ground.height - dot(ground.slope, Vec2(world.x, world.z) - place);
    }
  };
  /// Returns the ground for a foot that is over these world x and z, if there is any.
  using GroundAt = FunctionRef<std::optional<GroundHeight>(std::size_t foot, const Vec2& place)>;

  struct Tilt {
    Quat rotation;
    Vec3 wanted_normal_world;  ///< The normal would point this way with no limit.
    bool is_limited;
  };
  struct Seat {
    double lift;  ///< The pivot has to rise by this much.
    Footing footing;
  };

  /// `ground_at` must outlive the fit. A tilt may be off by `precision_rad`, if that saves time.
  FeetFit(const Body& body, std::span<Foot> feet, GroundAt ground_at, double precision_rad);

  /// Returns the tilt nearest to upright at which the sum of the feet's squared heights is least,
  /// once the body is seated. Feet in one line tilt it along that line only. Feet with no ground
  /// are left out, and there is no answer if that is all of them.
  [[nodiscard]] std::optional<Tilt> tilt(double max_tilt_rad);
  /// Seats the body at this rotation, so that its feet are `height` over the ground on average.
  [[nodiscard]] std::optional<Seat> seat(const Quat& rotation, double height);

 private:
  /// The body's base rises by `slope` ahead and to the side.
  struct Trial {
    Vec2 slope;
    double cost;  // It is the sum of the squared heights.
    Vec2 step;    // It leads to the least cost, if the ground goes on as it is under each foot.
  };

  void keep_heading_of(const Vec3& axis);
  void choose_freedom();
  [[nodiscard]] Vec3 normal_world(const Vec2& slope) const;
  [[nodiscard]] bool move_foot(Foot& foot, const Vec3& way_world);
  [[nodiscard]] bool find_ground(const Mat3& rotation);
  [[nodiscard]] Trial measure(const Vec2& slope);
  [[nodiscard]] Trial least_between(const Vec2& from, const Vec2& to);
  [[nodiscard]] Trial descend(const Vec2& slope);
  [[nodiscard]] Vec2 best_slope();

  const Body& body_;
  std::span<Foot> feet_;
  GroundAt ground_at_;
  double precision_rad_;
  Mat3 to_world_{1};            // The body had these axes at the last search for ground.
  std::optional<Quat> probed_;  // If it is set, the feet's notes are for this rotation.

  // These follow from the feet that have ground.
  std::size_t grounded_ = 0;
  int freedom_ = 2;  // It is 2 for feet around an area, 1 for a line and 0 for a point.
  double size_ = 0;
  double settled_slope_ = 0;  // A smaller step is taken unchecked, and ends the search.
  Vec3 kept_axis_ = z_axis;
  Vec3 ahead_world_ = z_axis;
  Vec3 side_world_ = x_axis;
  std::optional<Tilter> tilter_;
};

}  // namespace gltfaim
