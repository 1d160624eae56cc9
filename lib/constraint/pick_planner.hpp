#pragma once

#include <deque>

#include "scene/box_tree.hpp"
#include "scene/point_path.hpp"

namespace gltfaim {

/// Which targets a source can find nearest in the course of a clip, and when that can change.
struct PickPlan {
  std::vector<std::uint32_t> members{};  ///< These are places in the target set, in order.
  /// Between two of these times, either the pick holds or there are at most 2 ms.
  std::vector<double> switches_s{};
  /// If it is set, targets are about as near as each other for too long to list those times.
  bool is_abrupt = false;
};

/// Rules out targets by bounds on their motion, so that a source follows only those few that it
/// ever picks, and is sampled densely only where it changes between them.
class PickPlanner {
 public:
  explicit PickPlanner(std::vector<PointPath> members);

  /// `slack` is how far the source may be from its path. Members for which `is_excluded` holds are
  /// never picked.
  [[nodiscard]] PickPlan plan(const PointPath& source, double slack,
                              FunctionRef<bool(std::uint32_t member)> is_excluded) const;

 private:
  /// A part of the clip, short enough that most members stay apart in it.
  struct Slice {
    TimeSpan span{};
    std::vector<Ball> balls{};
    std::optional<BoxTree> tree{};
  };
  class Search;

  [[nodiscard]] std::size_t count_slices(const TimeSpan& whole) const;
  void add_slice(const TimeSpan& span);

  std::vector<PointPath> members_;
  TimeSpan keys_{infinity, -infinity};
  std::deque<Slice> slices_;
};

}  // namespace gltfaim
