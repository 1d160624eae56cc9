#pragma once

#include "math/joint.hpp"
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
  Quat rotation = no_turn;
  Vec3 pivot = zero;
  Vec3 arm = zero;  ///< From the origin to the pivot, before rotation.
  Joint joint{};
  bool is_limited = false;
  Sight sight{};

  /// The placement with this rotation, or one on the way to it, that keeps the pivot in place.
  [[nodiscard]] Placement placement(const Quat& turned) const {
    return {pivot - turned * arm, turned};
  }
};

/// The one solver, for rest poses, instances and each moment of a clip. It is thread-safe.
/// For `turn-toward`, it gives the rotation at which the turn would end.
[[nodiscard]] Solved<Goal> solve_job(const Job& job, const Pose& pose, const Stance& stance);

/// Where the pivot is, in the source's own axes.
[[nodiscard]] Vec3 local_pivot(const Job& job, const Pose& pose, const Transform& local);

/// Whether a rule has to know its source's meshes.
[[nodiscard]] bool reads_source_geometry(const Settings& settings);

}  // namespace gltfaim
