#pragma once

#include "modes/limbs/two_bones.hpp"

namespace gltfaim {

/// Puts a pose that was made on flat ground onto the target's surface. All feet of a body are one
/// task, whose top node moves that body.
class Plant final : public LimbConstraint {
 public:
  struct Leg {
    TwoBones bones;
    double ankle_height;  ///< A foot that stands flat is this high, as a share of the leg's length.
  };
  /// It is the job's `mode_data`.
  struct Body {
    std::vector<Leg> legs{};
    NodeId floor_node = none;  ///< The floor is at this node's height, if there is one.
  };

  std::optional<double> floor{};

  Plant();

  void check(const KeyChecker& keys) const override;
  [[nodiscard]] bool compounds() const override { return true; }
  void bind(Task& task, TaskBinder& binder) const override;
  void prepare(Job& job, SceneCache& cache) const override;
  [[nodiscard]] std::unique_ptr<Solver> make_solver(const Job& job,
                                                    const Pose& pose) const override;
  [[nodiscard]] std::string_view verb() const override { return "plant"; }
  void describe(const Job& job, const Pose& pose, Notes& notes) const override;
  [[nodiscard]] Explanation explain(SolveStatus status, const Task& task,
                                    Scene& scene) const override;
  void advise(const Task& task, bool is_changed, SceneCache& cache, Log& log) const override;

 private:
  [[nodiscard]] NodeId floor_node(NodeId body, NodeId foot, Scene& scene) const;
  /// Returns the height over the floor that a foot has at rest, as a share of its leg's length.
  [[nodiscard]] double rest_height(const LimbJoints& leg, NodeId floor_node,
                                   const Pose& pose) const;
};

}  // namespace gltfaim
