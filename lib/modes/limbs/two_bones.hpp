#pragma once

#include "modes/limbs/limb_constraint.hpp"

namespace gltfaim {

/// An arm or a leg among the nodes that a task writes. Places and spans follow `Task::writes`.
class TwoBones {
 public:
  static constexpr SolveStatus no_length = mode_status(0);

  /// Says where the limb should go. All is in the world.
  struct Goal {
    Vec3 point = zero;
    std::optional<Vec3> pole{};  ///< The middle joint bends in this direction.
    double weight = 1;           ///< Each joint makes this share of its turn.
  };
  struct Bent {
    Affine end_parent{};  ///< The end's parent is now here in the world.
    bool is_limited = false;
  };

  /// Reads the bind pose, to learn which way a straight limb bends.
  TwoBones(const LimbJoints& joints, const Task& task, Scene& scene);

  [[nodiscard]] std::size_t upper() const { return places_.front(); }
  [[nodiscard]] std::size_t lower() const { return places_[lower_]; }
  [[nodiscard]] std::size_t end() const { return places_.back(); }

  /// Writes the rotations of the two joints into `placements`. `parent` is the upper one's.
  [[nodiscard]] Solved<Bent> bend(const Affine& parent, std::span<const Transform> locals,
                                  const Goal& goal, std::span<Placement> placements) const;

 private:
  std::vector<std::size_t> places_;  // They lead from the upper joint down to the end.
  std::size_t lower_ = 0;            // It indexes `places_`.
  Vec3 natural_bend_;
};

}  // namespace gltfaim
