#pragma once

#include "constraint/solver.hpp"
#include "scene/pose.hpp"

namespace gltfaim {

/// What one task does to a node or an instance at rest. Changes are measured from the file's
/// values, and a value that is right already is kept exactly.
struct RestStep {
  SolveStatus status = SolveStatus::solved;
  bool is_limited = false;
  Placement placement{};
  double turned_rad = 0;
  double distance = 0;
  double residual_rad = 0;
  std::optional<Footing> footing{};
};

/// Solves one node or instance. `rounding` is the relative error with which it will be stored.
[[nodiscard]] RestStep solve_step(const Job& job, const Pose& pose, const SolveInput& input,
                                  const Placement& in_file, double rounding);

/// Solves a task in `pose`, and gives a step for each of its writes.
void solve_steps(const Job& job, const RestPose& pose, std::span<RestStep> steps);

/// Describes to a solver how `pose` has a task's nodes. What it returns points into it.
class RestInput {
 public:
  [[nodiscard]] SolveInput of(const Task& task, const Scene& scene, const RestPose& pose);

 private:
  std::vector<Transform> limb_;
  Affine limb_parent_;
};

}  // namespace gltfaim
