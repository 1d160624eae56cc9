#pragma once

#include <vector>

#include "math/rotation.hpp"
#include "math/transform.hpp"

namespace gltfaim {

/// How far a placement may stray, in its parent's space.
struct Tolerance {
  double angle_rad = 0;
  double distance = infinity;
};

[[nodiscard]] inline Tolerance tighter(const Tolerance& one, const Tolerance& other) {
  return {glm::min(one.angle_rad, other.angle_rad), glm::min(one.distance, other.distance)};
}

/// One moment of a node's exact motion.
struct Sample {
  double time_s = 0;
  Placement placement{};
  Tolerance bound{};  ///< Playback has to stay within this. A parent's stretch narrows it.
  /// Since the previous sample, the motion may have left the straight line by this share of the
  /// tolerance.
  float sag = 0;
  bool solved = true;  ///< If it is false, the placement is held over from a neighbour.
  bool jump = false;   ///< The motion jumps between the previous sample and this one.
  bool is_breakpoint = false;
};

/// Holds the samples of each node of a limb, all at the same times.
using LimbSamples = std::vector<std::vector<Sample>>;

/// Says how much closer than its bound a motion is followed.
struct Margin {
  /// The keys of a rotation have 32 bits, and cannot promise less than this.
  static constexpr double finest_rad = 5e-7;

  double angle_share = 1;
  double distance_share = 1;
  double arm = 0;  ///< A point this far from the origin has to stay within the distance too.

  [[nodiscard]] Margin times(double share) const {
    return {angle_share * share, distance_share * share, arm};
  }
  [[nodiscard]] Tolerance within(const Tolerance& bound) const {
    const double distance = bound.distance * distance_share;
    const double angle_rad = glm::min(bound.angle_rad * angle_share, distance / arm);
    return {glm::max(angle_rad, finest_rad * angle_share), distance};
  }
};

/// A small difference between two placements.
struct Deviation {
  Vec3 turn;
  Vec3 move;

  [[nodiscard]] Deviation operator-(const Deviation& other) const {
    return {turn - other.turn, move - other.move};
  }
  [[nodiscard]] double share_of(const Tolerance& tolerance) const {
    return std::sqrt(glm::max(dot(turn, turn) / (tolerance.angle_rad * tolerance.angle_rad),
                              dot(move, move) / (tolerance.distance * tolerance.distance)));
  }
};

/// A sample relative to an earlier one. Linear playback is a straight line in these terms, and two
/// rotations are never further apart than their rotation vectors.
struct SampleOffset {
  double time_s = 0;
  Vec3 turn = zero;
  Vec3 move = zero;

  SampleOffset() = default;
  SampleOffset(const Sample& from, const Sample& to)
      : time_s(to.time_s - from.time_s),
        turn(rotation_vector(to.placement.rotation * conjugate(from.placement.rotation))),
        move(to.placement.translation - from.placement.translation) {}

  /// Returns by how much this sample misses the straight line between two others.
  [[nodiscard]] Deviation from_line(const SampleOffset& start, const SampleOffset& end) const {
    const double share = (time_s - start.time_s) / (end.time_s - start.time_s);
    return {turn - start.turn - share * (end.turn - start.turn),
            move - start.move - share * (end.move - start.move)};
  }

  [[nodiscard]] bool lies_on_way_to(const SampleOffset& end, const Tolerance& tolerance) const {
    const double share = time_s / end.time_s;
    const Vec3 turn_error = turn - share * end.turn;
    const Vec3 move_error = move - share * end.move;
    return dot(turn_error, turn_error) <= tolerance.angle_rad * tolerance.angle_rad &&
           dot(move_error, move_error) <= tolerance.distance * tolerance.distance;
  }
};

}  // namespace gltfaim
