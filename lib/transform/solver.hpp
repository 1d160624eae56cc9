#pragma once

#include "math/aim.hpp"
#include "math/rotation_limit.hpp"
#include "transform/sight.hpp"
#include "transform/targets.hpp"

namespace gltfaim {

/// A task, with all that it reads but the pose.
struct Job {
  const Task* task = nullptr;
  const Scene* scene = nullptr;
  Targets targets{};
  const Geometry* geometry = nullptr;  ///< The source's, if the rule reads it.
  const Mesh* own_mesh = nullptr;      ///< For `normal: {face: N}`.
};

/// A source, or one of its instances, as a rule finds it.
struct Stance {
  Affine parent;
  Transform local;
  Quat rest;  ///< The rotation that the rule starts from.

  Stance(const Affine& parent_world, const Transform& found, const Settings& settings)
      : parent(parent_world),
        local(found),
        rest(settings.rest.value_or(found.placement.rotation)) {}
};

/// What a rule wants of its source. All but the sight is in the parent's space.
struct Goal {
  Quat rotation = identity;
  Vec3 pivot = zero;
  Vec3 arm = zero;  ///< From the origin to the pivot, before rotation.
  RotationLimit limit{};
  bool is_limited = false;
  Sight sight{};

  /// The placement with this rotation, or one on the way to it, that keeps the pivot in place.
  [[nodiscard]] Placement placement(const Quat& turned) const {
    return {pivot - turned * arm, turned};
  }
};

/// The one solver, for rest poses, instances and each moment of a clip. It is set up for a stance,
/// so a source that stands still can follow a moving target without that work being repeated.
class Solver {
 public:
  /// The job and the pose must outlive it. An `eye` node is read from the pose only here.
  Solver(const Job& job, const Pose& pose, const Stance& stance);

  /// For the targets as the pose has them now; for `turn-toward`, where the turn would end.
  [[nodiscard]] const Solved<Goal>& solve();

 private:
  [[nodiscard]] SolveStatus set_up();
  [[nodiscard]] SolveStatus set_up_aim();
  [[nodiscard]] SolveStatus set_up_alignment();
  Vec3 set_pivot(const Vec3& up_local);

  [[nodiscard]] SolveStatus aim_source();
  [[nodiscard]] SolveStatus align_source();
  [[nodiscard]] SolveStatus set_target();
  [[nodiscard]] SolveStatus set_hinge();
  [[nodiscard]] std::optional<Vec3> world_up() const;
  [[nodiscard]] bool is_at_pivot(const Vec3& point) const;
  void restrain(const Quat& whole, const RotationLimit::Axes& axes);

  const Job& job_;
  const Rule& rule_;
  const Settings& settings_;
  const Pose& pose_;
  Stance stance_;
  Mat3 stretch_;
  Mat3 from_world_{1};
  Vec3 pivot_ = zero;
  Vec3 pivot_world_ = zero;
  Vec3 normal_ = y_axis;  // Of a source that is aligned, before it is rotated.
  Aim aim_;
  Solved<Goal> goal_ = SolveStatus::solved;
  SolveStatus stance_miss_;  // Last, since finding it fills in the rest.
};

/// Where the pivot is, in the source's own axes.
[[nodiscard]] Vec3 local_pivot(const Job& job, const Pose& pose, const Transform& local);

/// Whether a rule has to know its source's meshes.
[[nodiscard]] bool reads_source_geometry(const Settings& settings);

}  // namespace gltfaim
