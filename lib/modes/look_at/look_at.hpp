#pragma once

#include "constraint/solver.hpp"
#include "rules/mode_table.hpp"
#include "scene/bind_pose.hpp"

namespace gltfaim {

/// Points an axis of the source at the target.
class LookAt : public Constraint {
 public:
  struct WorldUp {
    std::optional<Vec3> axis =
        y_axis;  ///< It is an axis of `node` if there is one, else of the world.
    std::optional<Selector> node{};  ///< Without an axis, up is toward this node.

    explicit operator bool() const { return axis || node; }
  };
  struct Hinge {
    bool about_world_up = false;
    std::optional<Vec3> local{};

    explicit operator bool() const { return about_world_up || local; }
  };
  /// The axes that are aimed and the place where they start, in the source's own axes.
  struct AimAxes {
    Vec3 forward;
    Vec3 up;
    Vec3 origin = zero;
  };
  /// What a job takes from its source's character. It is the job's `mode_data`, if it needs any.
  struct Rig {
    ModelAxes axes;  ///< They are the subject's.
    /// In the bind pose, it takes the source's axes into those of its chain's parent.
    Mat3 bind{1};
  };

  static constexpr std::uint8_t up_node_role = 1;

  std::optional<Vec3> forward{};
  std::optional<Vec3> up{};
  bool forward_is_model = false;
  bool up_is_model = false;
  std::vector<double> chain{};  ///< It holds the shares of the turn, from the top to the source.
  WorldUp world_up{};
  double roll_rad = 0;
  double bank_rad = 0;
  Hinge hinge{};
  Vec3 offset_world = zero;
  std::optional<Point> eye{};
  std::optional<Selector> eye_node{};

  [[nodiscard]] static std::span<const Key> keys();
  [[nodiscard]] AimAxes aim_axes(const Job& job, const Pose& pose) const;
  [[nodiscard]] bool has_chain() const { return chain.size() > 1; }

  void check(const KeyChecker& keys) const override;
  [[nodiscard]] std::vector<const Selector*> selectors() const override;
  [[nodiscard]] bool has_hinge() const override { return static_cast<bool>(hinge); }
  [[nodiscard]] bool limits_from_bind() const override { return true; }
  [[nodiscard]] bool reads_acceleration() const override { return travels && bank_rad > 0; }
  void bind(Task& task, TaskBinder& binder) const override;
  void prepare(Job& job, SceneCache& cache) const override;
  [[nodiscard]] std::unique_ptr<Solver> make_solver(const Job& job,
                                                    const Pose& pose) const override;
  [[nodiscard]] Vec3 local_pivot(const Job& job, const Pose& pose,
                                 const Transform& local) const override;
  [[nodiscard]] bool reads_own_parts(const Task& task) const override {
    return Constraint::reads_own_parts(task) || (eye && eye->needs_geometry());
  }
  [[nodiscard]] bool magnifies_errors(const Task& task) const override;
  [[nodiscard]] std::string_view verb() const override { return "aim"; }
  void describe(const Job& job, const Pose& pose, Notes& notes) const override;
  [[nodiscard]] Explanation explain(SolveStatus status, const Task& task,
                                    Scene& scene) const override;
  void advise(const Task& task, bool is_changed, SceneCache& cache, Log& log) const override;

 private:
  void bind_eye(Task& task, TaskBinder& binder) const;
  [[nodiscard]] bool takes_y_as_up() const;
  [[nodiscard]] ModelAxes given_axes(const Vec3& default_forward) const;

  // These concern characters, and are defined in `rig.cpp`.
  void bind_rig(const Task& task, TaskBinder& binder) const;
  [[nodiscard]] bool uses_model_axes(const Task& task, const Scene& scene) const;
  [[nodiscard]] ModelAxes subject_axes(const Task& task, Scene& scene) const;
  [[nodiscard]] std::optional<Rig> read_rig(const Task& task, Scene& scene) const;
  /// Returns false if the subject has the default axes of any plain node.
  bool advise_on_rig(const Task& task, SceneCache& cache, Log& log) const;
  void warn_of_tilted_bone(const Task& task, Scene& scene, Log& log) const;
};

}  // namespace gltfaim
