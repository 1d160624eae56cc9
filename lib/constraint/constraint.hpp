#pragma once

#include <memory>

#include "constraint/notes.hpp"
#include "constraint/target_query.hpp"
#include "constraint/task.hpp"
#include "core/log.hpp"

namespace gltfaim {

class Layer;
class Motion;
class Pose;
class SceneCache;
class Solver;
class TaskBinder;
struct Job;
struct SolveInput;
struct SolveResult;

/// Says why a source has no solution, and what to do about it.
struct Explanation {
  std::string cause;
  std::string remedy{};
};

/// A rule's settings, with the behaviour of its mode. Each mode derives one class from it, and only
/// `make_solver` has no default. The members stand in the order in which a run calls them.
class Constraint : public Settings {
 public:
  /// A mode's keys fill this in, and `Job::targets` answers it.
  TargetQuery query{};

  // What the rule does.

  /// Checks the keys of every mode. A mode that overrides it calls it first.
  void check(const KeyChecker& keys) const override;
  [[nodiscard]] virtual bool has_hinge() const { return false; }
  /// Says whether the rule can take a face of the source, whose centroid may then be the pivot.
  [[nodiscard]] virtual bool has_face() const { return false; }
  [[nodiscard]] virtual bool limits_from_bind() const { return false; }
  /// Says whether the source's translation is written too.
  [[nodiscard]] virtual bool moves() const { return !pivot.is_origin(); }
  [[nodiscard]] virtual bool writes_rest() const { return bake.kind != Bake::Kind::named; }
  /// Returns the name of the clip that the rule makes, or null if it makes none.
  [[nodiscard]] virtual const std::string* own_clip() const { return nullptr; }
  /// Says whether a second run would turn the source further.
  [[nodiscard]] virtual bool compounds() const;
  /// Says whether the rule bakes or makes the clip of this name and index. A new clip has no index.
  [[nodiscard]] bool is_solved_in(std::string_view clip, std::optional<std::size_t> index) const;

  // Binding and preparing run on one thread.

  virtual void bind(Task& /*task*/, TaskBinder& /*binder*/) const {}
  /// Reads what the solver will need of the file. By default, that is the geometry for `pivot`.
  virtual void prepare(Job& job, SceneCache& cache) const;

  // Solving runs on any thread.

  /// The job and the pose outlive the solver.
  [[nodiscard]] virtual std::unique_ptr<Solver> make_solver(const Job& job,
                                                            const Pose& pose) const = 0;
  /// Returns the pivot in the source's own axes. By default its `top` is toward +y.
  [[nodiscard]] virtual Vec3 local_pivot(const Job& job, const Pose& pose,
                                         const Transform& local) const;
  /// Returns the rotation that becomes the rest pose. By default, that is the solver's.
  [[nodiscard]] virtual Quat rest_rotation(const SolveInput& input,
                                           const SolveResult& result) const;
  /// Returns a filter over time that stands in for the layer, or null to solve each moment by
  /// itself. A filter may stray from its exact answer by a small part of `tolerance_rad`.
  [[nodiscard]] virtual std::unique_ptr<Motion> filter(Layer& layer, double tolerance_rad) const;
  /// Says whether small errors in the motion that the task starts from can grow in its result.
  [[nodiscard]] virtual bool magnifies_errors(const Task& /*task*/) const { return moves(); }

  // Reporting runs on one thread.

  /// The verb follows "cannot" in the message of a miss.
  [[nodiscard]] virtual std::string_view verb() const { return "turn"; }
  /// Tells `--explain` which axes and settings the rule uses on a source, and why. The target, the
  /// guide, the keys of every mode and the result are told without it.
  virtual void describe(const Job& /*job*/, const Pose& /*pose*/, Notes& /*notes*/) const {}
  /// A mode explains its own causes, and leaves the others to this.
  [[nodiscard]] virtual Explanation explain(SolveStatus status, const Task& task,
                                            Scene& scene) const;
  /// Warns of a result that is exact, and yet unlikely to be what was meant. It is called for each
  /// task that has a solution; `is_changed` says whether its source changes.
  virtual void advise(const Task& /*task*/, bool /*is_changed*/, SceneCache& /*cache*/,
                      Log& /*log*/) const {}
};

inline const Constraint& Task::constraint() const {
  return static_cast<const Constraint&>(*rule->settings);
}

/// Says whether an entry of `bake` names this clip, by its name or as "#2".
[[nodiscard]] bool names_clip(std::string_view typed, std::string_view clip,
                              std::optional<std::size_t> index);

}  // namespace gltfaim
