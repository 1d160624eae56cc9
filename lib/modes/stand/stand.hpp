#pragma once

#include "constraint/constraint.hpp"

namespace gltfaim::stand {

/// Sets a source upright on the floor.
class Stand final : public Constraint {
 public:
  std::optional<Vec3> up{};  ///< Without it or `guesses_up`, whatever is up stays so.
  bool guesses_up = false;
  std::optional<Vec3> forward{};
  bool level = false;
  bool square = false;
  std::optional<double> floor = 0.0;
  bool center = false;

  /// A whole model turns about its origin, whatever `pivot` says.
  [[nodiscard]] Point pivot_of(const Task& task) const {
    return task.rule->source.is_model ? Point{} : pivot;
  }

  void check(const KeyChecker& keys) const override;
  [[nodiscard]] bool moves() const override { return Constraint::moves() || floor || center; }
  void bind(Task& task, TaskBinder& binder) const override;
  void prepare(Job& job, SceneCache& cache) const override;
  [[nodiscard]] std::unique_ptr<Solver> make_solver(const Job& job,
                                                    const Pose& pose) const override;
  [[nodiscard]] Vec3 local_pivot(const Job& job, const Pose& pose,
                                 const Transform& local) const override;
  [[nodiscard]] std::string_view verb() const override { return "stand"; }
  [[nodiscard]] Explanation explain(SolveStatus status, const Task& task,
                                    Scene& scene) const override;
  void advise(const Task& task, bool is_changed, SceneCache& cache, Log& log) const override;

 private:
  [[nodiscard]] bool needs_geometry() const {
    return guesses_up || level || square || floor || center;
  }
};

/// Throws an `Error` at the task's rule if so many vertices are past the limit.
void refuse_if_too_many(std::uint64_t vertices, const Task& task);

}  // namespace gltfaim::stand
