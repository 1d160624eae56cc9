#pragma once

#include <any>

#include "constraint/guide.hpp"
#include "constraint/targets.hpp"
#include "math/feet.hpp"
#include "math/rotation_limit.hpp"
#include "math/sight.hpp"

namespace gltfaim {

/// A task, with all that it reads but the pose.
struct Job {
  const Task* task = nullptr;
  const Scene* scene = nullptr;
  Targets targets{};
  const Geometry* geometry = nullptr;  ///< It is the source's, if the rule reads that.
  std::any mode_data{};                ///< A mode's `prepare` leaves here what else it has read.

  /// Returns a point of the source in its own axes. Its `top` is toward `up_local`.
  [[nodiscard]] Vec3 source_point(const Point& point, const Vec3& up_local) const;
};

/// A source, or one of its instances, as a task finds it.
struct SolveInput {
  Affine parent{};
  Transform local{};
  Quat rest = identity;  ///< The rule starts from this rotation.

  /// For a limb, these are the local transforms of `Task::writes`, and their top's parent.
  std::span<const Transform> limb{};
  const Affine* limb_parent = nullptr;

  SolveInput() = default;
  SolveInput(const Affine& parent_world, const Transform& found, const Settings& settings)
      : parent(parent_world),
        local(found),
        rest(settings.rest.value_or(found.placement.rotation)) {}
};

/// The values of a rule that may change in the course of a clip.
struct Moment {
  double weight = 1;
  /// It is the target, if that is a direction in the world or travel. It may have any length.
  Vec3 direction = zero;
  Vec3 acceleration = zero;  ///< It is that of the source's travel, if the rule asks for it.
};

/// What a rule wants of its source. All but the guide is in the parent's space.
struct SolveResult {
  Quat rotation = identity;
  Vec3 pivot = zero;
  Vec3 arm = zero;  ///< It leads from the origin to the pivot, before rotation.
  RotationLimit limit{};
  bool is_limited = false;
  AimGuide guide{};
  Sight sight{};  ///< A rule may give it if the placement follows from the way to a point alone.
  std::optional<Footing> footing{};  ///< It is set by a rule that stands its source on feet.
  /// For a limb, these are the placements of `Task::writes`. A chain's rotation is then the one
  /// with which the source would make the whole turn alone.
  std::vector<Placement> limb{};

  /// Returns the placement with this rotation that keeps the pivot in place.
  [[nodiscard]] Placement placement(const Quat& turned) const {
    return {arm == zero ? pivot : pivot - turned * arm, turned};
  }
};

/// Maps a pose to placements, for rest poses, instances and each moment of a clip. Each mode
/// derives one. Setting up is a step of its own, so that a source that stands still can follow a
/// moving target without that work being repeated.
class Solver {
 public:
  Solver(const Job& job, const Pose& pose);
  virtual ~Solver() = default;

  void start_from(const SolveInput& input);
  /// It holds the values for the rest pose until they are changed.
  [[nodiscard]] Moment& moment() { return moment_; }
  /// Each `solve` that succeeds renews the sight at this address.
  [[nodiscard]] const Sight& last_sight() const { return result_->sight; }
  /// Solves for the targets as the pose has them now.
  [[nodiscard]] const Solved<SolveResult>& solve();
  /// Lets a chain make the turn from the input's `rest` to `rotation` in place of the solved one.
  /// It returns the placements of `Task::writes`, and is only asked of a mode that limits speed.
  [[nodiscard]] virtual std::span<const Placement> share_turn(const Quat& /*rotation*/) {
    return {};
  }
  /// Tells `--explain` what the last `solve`, which succeeded, found that its guide does not show.
  virtual void describe(Notes& /*notes*/) const {}

 protected:
  /// Works out what depends on the input alone, and calls `set_pivot`.
  [[nodiscard]] virtual SolveStatus set_up() = 0;
  /// Fills in the result's rotation and guide, and its pivot if that moves.
  [[nodiscard]] virtual SolveStatus find_goal() = 0;

  [[nodiscard]] SolveResult& result() { return result_.value; }
  [[nodiscard]] bool is_set_up() const { return input_status_ == SolveStatus::solved; }
  /// Takes the pivot in the source's own axes.
  void set_pivot(const Vec3& pivot_local);
  /// Says whether the way from the pivot to a world point is no more than the rounding of the two.
  [[nodiscard]] bool is_at_pivot(const Vec3& point) const;
  /// Sets the result's rotation to what `weight` and `limit` leave of `whole`.
  void restrain(const Quat& whole, const RotationLimit::Axes& axes);
  /// Sets the result's rotation to what `limit` leaves of one that has been weighted.
  void keep_within_limit(const Quat& rotation, const RotationLimit::Axes& axes);

  const Job& job_;
  const Pose& pose_;
  Moment moment_;
  SolveInput input_;
  Mat3 stretch_{1};     // It is the source's own, with a tiny scale in place of a zero one.
  Mat3 from_world_{1};  // It leads into the parent's space.
  Vec3 pivot_ = zero;
  Vec3 pivot_world_ = zero;

 private:
  [[nodiscard]] SolveStatus check_and_set_up();

  const Constraint& constraint_;
  Solved<SolveResult> result_ = SolveStatus::solved;
  bool is_parent_flat_ = false;
  SolveStatus input_status_ = SolveStatus::solved;
};

}  // namespace gltfaim
