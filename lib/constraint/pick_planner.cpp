#include "constraint/pick_planner.hpp"

#include <algorithm>
#include <set>

namespace gltfaim {
namespace {

constexpr double finest_pick_s = 0.002;

TimeSpan part_of(const TimeSpan& whole, std::size_t part, std::size_t parts) {
  const auto time_at = [&](std::size_t i) {
    return std::lerp(whole.start_s, whole.end_s,
                     static_cast<double>(i) / static_cast<double>(parts));
  };
  return {time_at(part), time_at(part + 1)};
}

}  // namespace

/// Halves each span until one member is left, or the span is as short as the samples of a bake.
class PickPlanner::Search {
 public:
  Search(const PickPlanner& planner, const PointPath& source, double slack)
      : planner_(planner), source_(source), slack_(slack) {}

  /// The members keep within the balls of `slice` throughout `span`.
  void start(const TimeSpan& span, const Slice& slice,
             FunctionRef<bool(std::uint32_t)> is_excluded) {
    const Ball from = source_during(span);
    std::vector<Rival> rivals;
    double reach = infinity;
    const auto visit = [&](std::uint32_t member) {
      if (!is_excluded(member)) {
        reach = std::min(reach, rivals.emplace_back(member, from, slice.balls[member]).most);
      }
      return reach + from.radius;
    };
    if (slice.tree && is_finite(from.center) && std::isfinite(from.radius)) {
      slice.tree->near(from.center, infinity, visit);
    } else {
      for (std::uint32_t member = 0; member < slice.balls.size(); ++member) visit(member);
    }
    narrow(span, std::move(rivals));
  }

  [[nodiscard]] PickPlan finish() && {
    plan_.members.assign(picked_.begin(), picked_.end());
    if (plan_.is_abrupt) plan_.switches_s.clear();
    return std::move(plan_);
  }

 private:
  /// A member, and bounds on its distance from the source.
  struct Rival {
    Rival(std::uint32_t which, const Ball& from, const Ball& to) : member(which) {
      const double away = distance(from.center, to.center);
      const double doubt = from.radius + to.radius;
      is_still = doubt == 0;
      if (std::isnan(away - doubt)) return;
      least = away - doubt - 1e-12 * away;
      most = away + doubt;
    }

    std::uint32_t member;
    double least = 0;
    double most = infinity;
    bool is_still = false;
  };

  [[nodiscard]] Ball source_during(const TimeSpan& span) const {
    const Ball ball = source_.during(span);
    return {ball.center, ball.radius + slack_};
  }

  void narrow(const TimeSpan& span, std::vector<Rival> rivals) {
    constexpr std::size_t most_switches = 20'000;
    if (rivals.empty()) return;
    const double reach = std::ranges::min(rivals, {}, &Rival::most).most;
    std::erase_if(rivals, [&](const Rival& rival) { return rival.least > reach; });

    const bool holds = rivals.size() == 1 || std::ranges::all_of(rivals, &Rival::is_still);
    const double middle_s = (span.start_s + span.end_s) / 2;
    const bool is_short = span.end_s - span.start_s <= finest_pick_s || middle_s <= span.start_s ||
                          middle_s >= span.end_s;
    if (holds || is_short || plan_.is_abrupt) {
      for (const Rival& rival : rivals) picked_.insert(rival.member);
      if (holds) return;
      std::vector<double>& times_s = plan_.switches_s;
      if (times_s.empty() || times_s.back() < span.start_s) times_s.push_back(span.start_s);
      times_s.push_back(span.end_s);
      plan_.is_abrupt |= times_s.size() > most_switches;
      return;
    }
    for (const TimeSpan& half :
         {TimeSpan{span.start_s, middle_s}, TimeSpan{middle_s, span.end_s}}) {
      const Ball from = source_during(half);
      for (Rival& rival : rivals)
        rival = {rival.member, from, planner_.members_[rival.member].during(half)};
      narrow(half, rivals);
    }
  }

  const PickPlanner& planner_;
  const PointPath& source_;
  double slack_;
  std::set<std::uint32_t> picked_;
  PickPlan plan_;
};

PickPlanner::PickPlanner(std::vector<PointPath> members) : members_(std::move(members)) {
  for (const PointPath& member : members_) member.include_keys_in(keys_);
  if (keys_.start_s > keys_.end_s) keys_ = {};
  const std::size_t count = count_slices(keys_);
  for (std::size_t i = 0; i < count; ++i) add_slice(part_of(keys_, i, count));
}

/// Slices are halved until a member seldom travels further in one than members are apart.
std::size_t PickPlanner::count_slices(const TimeSpan& whole) const {
  constexpr std::size_t few_members = 16;
  constexpr std::size_t most_slices = 256;
  constexpr std::size_t most_balls = 1'000'000;
  const std::size_t size = members_.size();
  std::size_t count = 1;
  for (; size > few_members && count < most_slices && 2 * count * size <= most_balls; count *= 2) {
    Box bounds;
    double radii = 0;
    for (std::size_t member = 0; member < size; ++member) {
      const Ball ball = members_[member].during(part_of(whole, member % count, count));
      bounds.include(ball.center);
      radii += ball.radius;
    }
    const auto members = static_cast<double>(size);
    if (radii / members <= 0.3 * largest_part(bounds.size()) / std::sqrt(members)) break;
  }
  return count;
}

void PickPlanner::add_slice(const TimeSpan& span) {
  Slice& slice = slices_.emplace_back(Slice{span});
  const auto box_of = [&](std::size_t member) {
    const auto& [center, radius] = slice.balls[member];
    return Box{center - radius, center + radius};
  };
  Box bounds;
  bool are_finite = true;
  for (std::size_t member = 0; member < members_.size(); ++member) {
    slice.balls.push_back(members_[member].during(span));
    bounds.include(box_of(member));
    are_finite &= is_finite(box_of(member).size());
  }
  if (are_finite) slice.tree.emplace(members_.size(), bounds, box_of);
}

PickPlan PickPlanner::plan(const PointPath& source, double slack,
                           FunctionRef<bool(std::uint32_t)> is_excluded) const {
  // The members stand still before their first key and after their last, where the source may not.
  TimeSpan whole = keys_;
  source.include_keys_in(whole);
  Search search(*this, source, slack);
  for (const Slice& slice : slices_) {
    search.start({&slice == &slices_.front() ? whole.start_s : slice.span.start_s,
                  &slice == &slices_.back() ? whole.end_s : slice.span.end_s},
                 slice, is_excluded);
  }
  return std::move(search).finish();
}

}  // namespace gltfaim
