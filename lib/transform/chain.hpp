#pragma once

#include "gltf/clips.hpp"
#include "math/fit.hpp"
#include "transform/order.hpp"
#include "transform/workshop.hpp"

namespace gltfaim {

/// The exact motion that a run of tasks gives one node in one clip. Once it is made, any one
/// thread may use it.
class Chain {
 public:
  /// `start` is the node's rest pose as the first task finds it.
  Chain(Tasks tasks, const Placement& start, const TimeSpan& span, Workshop& workshop,
        ClipTracks& timeline);

  /// How closely the keys have to follow, in the parent's space.
  struct Bounds {
    Tolerance promised;
    Tolerance fitted;  ///< Tighter where that keeps a pivot still.
    double gain = 0;   ///< The most that the parent lengthens a distance.
    bool has_arm = false;
  };
  [[nodiscard]] Bounds bounds();
  /// Samples it all. Too many samples are an `Error`.
  [[nodiscard]] std::vector<Sample> sample(const Tolerance& tolerance);

  /// Starts from another motion of the node, and returns the one before.
  NodeSampler start_from(NodeSampler motion);
  /// Whether small errors in the motion that it starts from can grow in its result.
  [[nodiscard]] bool magnifies_errors() const;

  [[nodiscard]] const Task& last_task() const { return last_task_; }
  [[nodiscard]] bool moves() const { return moves_; }
  /// Whether its `turn-toward` sets the length of the channels, rather than the clip.
  [[nodiscard]] bool sets_length() const { return sets_length_; }

  // These tell of the samples.
  [[nodiscard]] bool was_limited() const { return was_limited_; }
  /// Takes out the first task that never had a solution, if there is one, and says why.
  [[nodiscard]] std::optional<std::pair<const Task*, SolveStatus>> drop_lasting_miss();
  [[nodiscard]] bool empty() const { return stages_.empty(); }
  [[nodiscard]] double residual_at_end();

 private:
  struct Stage {
    Job job;
    std::unique_ptr<Track> steered{};  ///< The path of a `turn-toward`.
    Quat found = identity;             ///< By a `turn-toward`, at the start.
    std::size_t cursor = 0;
    SolveStatus status = SolveStatus::solved;
    bool was_solved = false;
  };

  /// The node's transform after its first `count` tasks.
  [[nodiscard]] std::optional<Transform> at(double time_s, std::size_t count);
  [[nodiscard]] bool is_planted() const;
  [[nodiscard]] Solver solver_for(const Stage& stage, const Transform& local) const;
  [[nodiscard]] const Solved<Goal>& solve(Stage& stage, Solver& solver);
  [[nodiscard]] Quat carry(const Stage& stage, const Transform& local) const;
  void turn_about_pivot(const Stage& stage, const Quat& rotation, Transform& local) const;
  void steer_stage(std::size_t index, double tolerance_rad);
  [[nodiscard]] std::vector<double> corners(std::vector<const Track*> more, double end_s) const;
  void refuse_to_drop_travel(const Transform& rest);
  [[noreturn]] void fail_on_length() const;

  const Task& last_task_;
  NodeId parent_;
  bool parent_moves_;
  TimeSpan span_;
  bool moves_ = false;
  bool sets_length_ = false;
  bool was_limited_ = false;
  NodeTracks old_tracks_;
  std::optional<Quat> held_;  // What the tasks before a `turn-toward` start from.
  AnimatedPose playback_;
  std::optional<NodeSampler> start_;
  std::vector<Stage> stages_;
};

}  // namespace gltfaim
