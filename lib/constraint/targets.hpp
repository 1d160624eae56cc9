#pragma once

#include <optional>
#include <vector>

#include "constraint/constraint.hpp"
#include "constraint/target_motion.hpp"
#include "scene/geometry.hpp"

namespace gltfaim {

/// A task's targets, ready to be read in some pose, from any thread.
class Targets {
 public:
  /// Returns the queried point of the target that `pick` chooses as seen from `from`.
  [[nodiscard]] Solved<Vec3> point(const Pose& pose, const Vec3& from) const;
  /// Returns the queried normal, and the point where a pivot at `from` would touch. Of a sheet with
  /// two sides, it takes the side toward `preferred`.
  [[nodiscard]] Solved<SurfacePoint> surface_point(const Pose& pose, const Vec3& from,
                                                   const Vec3& preferred) const;
  /// Returns the targets' faces. There are none unless the query needs them.
  [[nodiscard]] PosedSurface surface(const Pose& pose) const { return {surfaces_, pose}; }

  /// Returns the target that a pivot at `from` picks, or whose surface is nearest to `found`.
  /// It is `none` where several count alike.
  [[nodiscard]] NodeId chosen(const Pose& pose, const Vec3& from, const Vec3& found) const;

  /// Says whether the answer can jump at any time, as the source or its targets move.
  [[nodiscard]] bool is_abrupt() const {
    return !surfaces_.empty() || (picks_nearest() && (!picks_ || picks_->is_abrupt));
  }
  /// Says whether it can bend sharply between the keys that the pose watches.
  [[nodiscard]] bool has_kinks() const;

 private:
  friend class TargetCache;

  /// Many members that stand still, indexed for picking.
  struct TargetIndex {
    const Constraint* constraint;
    std::vector<Vec3> anchors{};
    std::optional<BoxTree> tree{};
    Solved<SurfacePoint> sum = SurfacePoint{zero, zero};
  };

  [[nodiscard]] const TargetQuery& query() const { return task_->constraint().query; }
  [[nodiscard]] bool picks_nearest() const;
  [[nodiscard]] bool reads_boxes() const;
  [[nodiscard]] bool reads_joined_box() const;
  [[nodiscard]] bool reads_surface() const;
  [[nodiscard]] bool needs_surfaces() const;
  [[nodiscard]] bool is_excluded(std::size_t member) const;
  [[nodiscard]] Affine world_of(std::size_t member, const Pose& pose) const;
  [[nodiscard]] Vec3 anchor_of(std::size_t member, const Pose& pose) const;
  [[nodiscard]] Solved<SurfacePoint> point_of(std::size_t member, const Pose& pose) const;
  [[nodiscard]] Solved<SurfacePoint> sum_of_members(const Pose& pose) const;
  [[nodiscard]] std::size_t nearest_member(const Pose& pose, const Vec3& from) const;
  [[nodiscard]] Solved<SurfacePoint> picked(const Pose& pose, const Vec3& from) const;
  [[nodiscard]] Solved<SurfacePoint> on_surface(const Pose& pose, const Vec3& from,
                                                const Vec3& preferred) const;

  const Task* task_ = nullptr;
  Nodes members_;
  bool is_joined_ = false;
  bool holds_source_ = false;
  // If the rule reads geometry, these hold one entry for each member.
  const Geometry* const* geometries_ = nullptr;
  const Part* own_parts_ = nullptr;
  const TargetIndex* index_ = nullptr;
  const Box* joined_box_ = nullptr;
  std::span<const MovingSurface> surfaces_;
  // These two are only set in a clip.
  std::shared_ptr<const TargetMotion> motion_;
  std::shared_ptr<const PickPlan> picks_;
};

/// Says how much of `count` targets a rule reads. `has_mesh` is only called if that matters.
[[nodiscard]] Reads reads_of(const Constraint& constraint, std::size_t count,
                             FunctionRef<bool()> has_mesh);

}  // namespace gltfaim
