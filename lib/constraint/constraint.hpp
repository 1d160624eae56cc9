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
  [[nodiscard]] virtual bool writes_rest() const {
    return bake.kind != Bake::Kind::named && !into && !travels;
  }
  /// Returns the name of the clip that the rule makes, or null if it makes none.
  [[nodiscard]] virtual const std::string* own_clip() const { return nullptr; }
  /// Says whether the result depends on the pose that it starts from, so that a second run on the
  /// same clip would turn the source further. Ask `Task::compounds` whether there can be one.
  [[nodiscard]] virtual bool compounds() const;
  /// Says whether the source spins by an angle that is counted through full turns, as a wheel does.
  /// The clip's own rotation of the source is then dropped, `filter` applies `weight` and `ease`,
  /// and no speed counts as a jump.
  [[nodiscard]] virtual bool spins() const { return false; }
  /// Says whether the solver reads the acceleration of the source's travel.
  [[nodiscard]] virtual bool reads_acceleration() const { return false; }
  /// Says whether the ends of a baked limb have to stay in place, besides facing the right way.
  [[nodiscard]] virtual bool places_ends() const { return false; }

  // Binding and preparing run on one thread.

  virtual void bind(Task& /*task*/, TaskBinder& /*binder*/) const {}
  /// Says whether the rule points the way that a light shines, which is away from a sun.
  [[nodiscard]] virtual bool shines_along_guide(const Task& task, const Scene& scene) const;
  /// Reads what the solver will need of the file. By default, that is the geometry for `pivot`.
  virtual void prepare(Job& job, SceneCache& cache) const;

  /// Says whether the answer depends on where the file has the source's descendants.
  [[nodiscard]] virtual bool reads_own_parts(const Task& task) const {
    return pivot.needs_geometry() || task.subject != task.source;
  }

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
  /// Returns the time between samples at which no feature of the solver's answer is missed.
  [[nodiscard]] virtual double sampling_step_s(const Job& job) const;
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

inline bool Task::compounds() const {
  return constraint().compounds() && !constraint().into &&
         (!starts_from_rest || constraint().writes_rest());
}

}  // namespace gltfaim
