#pragma once

#include "constraint/solver.hpp"
#include "modes/align_normal/source_feet.hpp"

namespace gltfaim {

/// Makes a normal of the source agree with the target's, and can seat the source on it.
class AlignNormal final : public Constraint {
 public:
  enum class Contact { off, surface, center };
  struct Twist {
    Vec3 axis = z_axis;
    /// It is an axis of `node` if there is one, else of the world.
    std::optional<Vec3> toward{};
    std::optional<Selector> node{};  ///< Without `toward`, the axis turns toward this node.
  };
  /// What `prepare` reads of a source besides its geometry. Most rules need none of it.
  struct SourceParts {
    const Mesh* own_mesh = nullptr;
    std::vector<FootNode> foot_nodes{};
  };
  /// The source's normal and pivot, in its own axes.
  struct SourceAxes {
    Vec3 normal = y_axis;
    Vec3 pivot = zero;
  };

  static constexpr std::uint8_t twist_node_role = 1;

  static constexpr SolveStatus no_source_face = mode_status(0);
  static constexpr SolveStatus no_pivot_face = mode_status(1);
  static constexpr SolveStatus no_sole = mode_status(2);
  static constexpr SolveStatus no_foot_nodes = mode_status(3);
  static constexpr SolveStatus twist_along_normal = mode_status(4);

  Normal normal{};
  Normal target_normal{};
  Contact contact = Contact::off;
  bool opposite = false;
  std::optional<double> max_tilt_rad{};
  std::optional<Twist> twist{};
  std::optional<Feet> feet{};

  AlignNormal() { query.surface.emplace(); }

  [[nodiscard]] SurfaceQuery& surface() { return *query.surface; }
  [[nodiscard]] const SurfaceQuery& surface() const { return *query.surface; }
  /// Makes the query follow from `target_normal`, `contact` and `feet`.
  void renew_query();
  [[nodiscard]] Solved<SourceAxes> source_axes(const Job& job, const Transform& local) const;

  void check(const KeyChecker& keys) const override;
  [[nodiscard]] std::vector<const Selector*> selectors() const override;
  [[nodiscard]] bool moves() const override { return Constraint::moves() || surface().contact; }
  [[nodiscard]] bool has_face() const override { return true; }
  void bind(Task& task, TaskBinder& binder) const override;
  [[nodiscard]] bool shines_along_guide(const Task& task, const Scene& scene) const override;
  void prepare(Job& job, SceneCache& cache) const override;
  [[nodiscard]] std::unique_ptr<Solver> make_solver(const Job& job,
                                                    const Pose& pose) const override;
  [[nodiscard]] Vec3 local_pivot(const Job& job, const Pose& pose,
                                 const Transform& local) const override;
  [[nodiscard]] std::string_view verb() const override { return "align"; }
  void describe(const Job& job, const Pose& pose, Notes& notes) const override;
  [[nodiscard]] Explanation explain(SolveStatus status, const Task& task,
                                    Scene& scene) const override;
  void advise(const Task& task, bool is_changed, SceneCache& cache, Log& log) const override;

 private:
  void check_faces(const KeyChecker& keys) const;
  void check_feet(const KeyChecker& keys) const;
};

}  // namespace gltfaim
