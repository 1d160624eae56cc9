#pragma once

#include <optional>
#include <vector>

#include "scene/geometry.hpp"
#include "scene/ground.hpp"
#include "scene/pose.hpp"
#include "transform/plan.hpp"

namespace gltfaim {

/// A surface, and the node that carries it while a clip plays.
struct Floor {
  Surface surface;
  NodeId carrier = none;
  Affine from_rest{};  ///< Undoes the carrier's world transform at rest.
};

/// A task's targets, ready to be read in some pose, from any thread.
class Targets {
 public:
  /// The point that `at` names, of the target that `pick` chooses as seen from `from`.
  [[nodiscard]] Vec3 point(const Pose& pose, const Vec3& from) const;
  /// The normal that `target-normal` names, and the point where a pivot at `from` would touch.
  /// Of a sheet with two sides, it is the side toward `preferred`.
  [[nodiscard]] Solved<SurfacePoint> spot(const Pose& pose, const Vec3& from,
                                          const Vec3& preferred) const;

  /// Whether the answer can jump as the source or its targets move.
  [[nodiscard]] bool is_abrupt() const { return !floors_.empty() || members_.size() > 1; }

 private:
  friend class TargetStore;

  /// Many members that stand still, indexed for picking.
  struct Crowd {
    const Settings* settings;
    std::vector<Vec3> anchors{};
    std::optional<BoxTree> tree{};
    Solved<SurfacePoint> sum = SurfacePoint{zero, zero};
  };

  [[nodiscard]] bool reads_surface() const;
  [[nodiscard]] bool needs_floors() const;
  [[nodiscard]] Vec3 anchor_of(std::size_t member, const Pose& pose) const;
  [[nodiscard]] Solved<SurfacePoint> spot_of(std::size_t member, const Pose& pose) const;
  [[nodiscard]] Solved<SurfacePoint> sum_of_members(const Pose& pose) const;
  [[nodiscard]] std::size_t nearest_member(const Pose& pose, const Vec3& from) const;
  [[nodiscard]] Solved<SurfacePoint> picked(const Pose& pose, const Vec3& from) const;
  [[nodiscard]] Solved<SurfacePoint> on_surface(const Pose& pose, const Vec3& from,
                                                const Vec3& preferred) const;

  const Task* task_ = nullptr;
  Nodes members_;
  bool is_joined_ = false;
  bool holds_source_ = false;
  bool moves_ = false;
  const Geometry* const* geometries_ = nullptr;  // One for each member, if the rule reads them.
  const Part* own_parts_ = nullptr;              // Likewise; a member with no mesh has a null one.
  const Crowd* crowd_ = nullptr;
  std::span<const Floor> floors_;
};

}  // namespace gltfaim
