#pragma once

#include "constraint/solver.hpp"
#include "rules/mode_table.hpp"

namespace gltfaim {

/// The joints of an arm or a leg: a shoulder, an elbow and a wrist, say.
struct LimbJoints {
  NodeId upper = none;
  NodeId lower = none;
  NodeId end = none;
};

/// What `reach` and `plant` share: each source is the end of a limb that bends at two joints.
class LimbConstraint : public Constraint {
 public:
  std::vector<Selector> joints{};  ///< It holds the upper and the lower one, if they are given.

  [[nodiscard]] static std::span<const Key> keys();
  /// Returns the limbs of a bound task, in tree order.
  [[nodiscard]] static std::vector<LimbJoints> limbs_of(const Task& task);

  [[nodiscard]] std::vector<const Selector*> selectors() const override;
  [[nodiscard]] bool places_ends() const override { return true; }
  void describe(const Job& job, const Pose& pose, Notes& notes) const override;
  [[nodiscard]] Explanation explain(SolveStatus status, const Task& task,
                                    Scene& scene) const override;

 protected:
  /// Finds the source's limb and declares that it is written. It returns nothing after an error.
  std::optional<LimbJoints> bind_limb(const Task& task, TaskBinder& binder) const;

 private:
  [[nodiscard]] std::optional<LimbJoints> named_limb(const Task& task, TaskBinder& binder) const;
};

}  // namespace gltfaim
