#include "math/feet.hpp"

#include <algorithm>
#include <utility>

#include "math/align.hpp"
#include "math/golden_section.hpp"
#include "math/transform.hpp"

namespace gltfaim {
namespace {

constexpr double steepest_slope = 100;

/// Sums the least-squares problem of heights that are linear in two slopes and one common lift.
class NormalEquations {
 public:
  void add(double height, const Vec2& gradient) {
    // Measuring from the first keeps large numbers out of the squares.
    if (count_++ == 0) {
      first_ = {gradient, height};
      return;
    }
    const Vec3 row = Vec3(gradient, height) - first_;
    sum_ += row;
    squares_ += row * row;
    products_ += row * Vec3(row.y, row.z, row.x);
  }

  /// Returns the sum of squares now, and the step to the least sum, in `freedom` of the slopes.
  [[nodiscard]] std::pair<double, Vec2> solve(int freedom) const {
    const Vec3 mean = sum_ * (1 / count_);
    const Vec3 squares = squares_ - sum_ * mean;
    const Vec3 products = products_ - sum_ * Vec3(mean.y, mean.z, mean.x);
    const double volume = squares.x * squares.y - products.x * products.x;
    Vec2 step{0};
    if (freedom == 2 && volume > 1e-14 * squares.x * squares.y) {
      step = Vec2(products.x * products.y - squares.y * products.z,
                  products.x * products.z - squares.x * products.y) /
             volume;
    } else if (squares.x > 0) {
      step.x = -products.z / squares.x;
    }
    return {squares.z, step};
  }

 private:
  double count_ = 0;
  Vec3 first_ = zero;
  Vec3 sum_ = zero;
  Vec3 squares_ = zero;
  Vec3 products_ = zero;  // They are xy, yz and zx.
};

}  // namespace

FeetFit::FeetFit(const Body& body, std::span<Foot> feet, GroundAt ground_at, double precision_rad)
    : body_(body), feet_(feet), ground_at_(ground_at), precision_rad_(precision_rad) {
  for (Foot& foot : feet_) foot.ground.reach = 0;
}

void FeetFit::keep_heading_of(const Vec3& axis) {
  kept_axis_ = axis;
  Vec3 ahead = body_.to_world * (body_.start * axis);
  if (are_parallel(ahead, y_axis)) {  // It has no heading until the body is upright.
    ahead = body_.to_world * (align(body_.to_world, body_.start, body_.normal, y_axis) * axis);
  }
  ahead_world_ = normalize(across(ahead, y_axis));
  side_world_ = cross(y_axis, ahead_world_);
  tilter_.emplace(body_.to_world, body_.normal, axis, side_world_);
  for (Foot& foot : feet_) foot.in_frame = tilter_->in_frame(foot.arm);
}

void FeetFit::choose_freedom() {
  // Feet that stray from a line by less than this share of its length cannot steady a body.
  constexpr double line_width = 0.02;
  const auto from_above = [](const Foot& foot) { return Vec2(foot.in_frame.y, foot.in_frame.z); };
  const auto furthest_from = [&](const Foot& from) {
    std::pair best{&from, 0.0};
    for (const Foot& foot : feet_) {
      const Vec2 away = from_above(foot) - from_above(from);
      if (foot.is_grounded && dot(away, away) > best.second) best = {&foot, dot(away, away)};
    }
    return best.first;
  };
  const Foot& one_end = *furthest_from(*std::ranges::find(feet_, true, &Foot::is_grounded));
  const Foot& other_end = *furthest_from(one_end);
  const Vec2 along = from_above(other_end) - from_above(one_end);
  const Vec3 line = other_end.arm - one_end.arm;
  const auto steadies = [&](const Foot& foot) {
    const Vec2 away = from_above(foot) - from_above(one_end);
    return foot.is_grounded &&
           std::abs(along.x * away.y - along.y * away.x) > line_width * dot(along, along);
  };
  size_ = length(along);
  freedom_ = 0;
  if (size_ > direction_noise_rad * std::max(largest_part(one_end.arm), length(line))) {
    freedom_ = std::ranges::any_of(feet_, steadies) ? 2 : 1;
  }
  const Vec3 axis = freedom_ == 1 ? line : body_.front;
  if (axis != kept_axis_) keep_heading_of(axis);
}

Vec3 FeetFit::normal_world(const Vec2& slope) const {
  return y_axis - slope.x * ahead_world_ - slope.y * side_world_;
}

/// Puts a foot this way from the pivot, notes the ground there, and says whether there is any.
inline bool FeetFit::move_foot(Foot& foot, const Vec3& way_world) {
  foot.world = body_.pivot_world + way_world;
  const Vec2 place(foot.world.x, foot.world.z);
  const Vec2 way = place - foot.place;
  if (dot(way, way) < foot.ground.reach * foot.ground.reach) return true;
  const std::optional<GroundHeight> ground =
      ground_at_(static_cast<std::size_t>(&foot - feet_.data()), place);
  if (!ground) return false;
  foot.place = place;
  foot.ground = *ground;
  return true;
}

/// Notes the ground under each foot, and says whether the same feet have some as before.
bool FeetFit::find_ground(const Mat3& rotation) {
  to_world_ = body_.to_world * rotation;
  bool is_same = true;
  grounded_ = 0;
  for (Foot& foot : feet_) {
    const bool is_grounded = move_foot(foot, to_world_ * foot.arm);
    is_same &= is_grounded == foot.is_grounded;
    foot.is_grounded = is_grounded;
    grounded_ += is_grounded ? 1 : 0;
  }
  return is_same;
}

/// This works in the frame of the tilter, where the normal is x.
FeetFit::Trial FeetFit::measure(const Vec2& slope) {
  const Vec3 wanted = normal_world(slope);
  const Mat3 to_world = body_.to_world * tilter_->frame_for(wanted);
  const auto pulled_back = [&](double x, double z) {
    return Vec3(to_world[0].x, to_world[1].x, to_world[2].x) * x +
           Vec3(to_world[0].z, to_world[1].z, to_world[2].z) * z;
  };

  // A change in slope swings the normal, and spins the body about it to keep the heading.
  const Vec3 ahead = pulled_back(ahead_world_.x, ahead_world_.z);
  const Vec3 side = pulled_back(side_world_.x, side_world_.z);
  const Vec2 spin =
      side.z == 0 ? Vec2(0)
                  : Vec2(tilter_->lean() * side.y - side.x, tilter_->lean() * side.z) / side.z;
  const double per_gain = 1 / dot(to_world[0], wanted);
  const auto turn_for = [&](const Vec3& uphill) {
    return Vec3(dot(spin, Vec2(uphill.y, uphill.z)), uphill.z, -uphill.y) * per_gain;
  };
  const Vec3 pitch = turn_for(ahead);
  const Vec3 roll = turn_for(side);

  const Vec3 up(to_world[0].y, to_world[1].y, to_world[2].y);
  NormalEquations equations;
  for (Foot& foot : feet_) {
    if (!foot.is_grounded) continue;
    // If the foot steps off the ground, the face that it was last on goes on for now.
    std::ignore = move_foot(foot, to_world * foot.in_frame);
    const Vec3 lever =
        cross(foot.in_frame, up - pulled_back(foot.ground.slope.x, foot.ground.slope.y));
    equations.add(foot.clearance(), {dot(pitch, lever), dot(roll, lever)});
  }
  auto [cost, step] = equations.solve(freedom_);
  const double steepness = dot(slope, slope);
  const double room = std::max(1.0, steepness);
  if (dot(step, step) > room) step *= std::sqrt(room / dot(step, step));
  return {slope, steepness < steepest_slope * steepest_slope ? cost : infinity, step};
}

FeetFit::Trial FeetFit::least_between(const Vec2& from, const Vec2& to) {
  const int rounds = 4 + static_cast<int>(2.1 * std::log1p(distance(from, to) / settled_slope_));
  const auto trial_at = [&](double share) { return measure(mix(from, to, share)); };
  return trial_at(golden_section(0, 1, rounds, [&](double share) { return trial_at(share).cost; }));
}

/// This is the Gauss-Newton method, with a line search where the faces of the ground mislead it.
FeetFit::Trial FeetFit::descend(const Vec2& slope) {
  constexpr int most_steps = 30;
  Trial best = measure(slope);
  for (int step = 0; step < most_steps; ++step) {
    const double stride_squared = dot(best.step, best.step);
    if (!std::isfinite(stride_squared)) break;
    if (stride_squared < settled_slope_ * settled_slope_)
      return {best.slope + best.step, best.cost, Vec2(0)};
    Trial next = measure(best.slope + best.step);
    if (!(next.cost < best.cost)) {
      // The least cost may have a foot on the edge between two faces. Each face then points to a
      // place beyond the other, and the answer lies between those two places.
      const Trial on_edge = least_between(next.slope, next.slope + next.step);
      const Trial on_way = least_between(best.slope, next.slope);
      next = on_edge.cost < on_way.cost ? on_edge : on_way;
      if (!(next.cost < best.cost)) break;
      if (distance(next.slope, best.slope) < settled_slope_) return next;
    }
    best = next;
  }
  return best;
}

Vec2 FeetFit::best_slope() {
  if (freedom_ == 0) return Vec2(0);
  // A rough tilt would leave feet that can all touch looking as if they could not.
  const bool can_all_touch = grounded_ <= static_cast<std::size_t>(freedom_) + 1;
  settled_slope_ = std::max(can_all_touch ? 0 : precision_rad_, 1e-6);
  const Trial nearest = descend(Vec2(0));
  if (!can_all_touch) return nearest.slope;
  const double exact_cost = std::pow(1e-5 * size_ * largest_gain(body_.to_world), 2);
  if (nearest.cost <= exact_cost) return nearest.slope;

  // So few feet can all touch, so the search has been caught in a hollow of rough ground.
  std::optional<Vec2> exact;
  const int bearings = freedom_ == 2 ? 8 : 2;
  for (const double rise : {0.3, 0.8}) {
    for (int i = 0; i < bearings; ++i) {
      const double angle_rad = 2 * pi * i / bearings;
      const Trial trial =
          descend(rise * Vec2(std::cos(angle_rad), freedom_ == 2 ? std::sin(angle_rad) : 0));
      if (trial.cost <= exact_cost && (!exact || length(trial.slope) < length(*exact))) {
        exact = trial.slope;
      }
    }
  }
  return exact.value_or(nearest.slope);
}

std::optional<FeetFit::Tilt> FeetFit::tilt(double max_tilt_rad) {
  constexpr int most_rounds = 3;
  probed_.reset();
  keep_heading_of(body_.front);
  std::ignore = find_ground(tilter_->rotation_for(y_axis));
  std::optional<Tilt> found;
  // The tilt may carry a foot onto the ground or off it, and the fit is then made again.
  for (int round = 0; round < most_rounds && grounded_ > 0; ++round) {
    choose_freedom();
    const Vec3 wanted = normalize(normal_world(best_slope()));
    const Vec3 allowed = max_tilt_rad < pi ? limit_tilt(wanted, max_tilt_rad) : wanted;
    found = {glm::quat_cast(tilter_->rotation_for(allowed)), wanted,
             allowed != wanted && distance(allowed, wanted) > 1e-9};
    probed_ = found->rotation;
    if (find_ground(glm::mat3_cast(found->rotation))) break;
  }
  return found;
}

std::optional<FeetFit::Seat> FeetFit::seat(const Quat& rotation, double height) {
  if (std::exchange(probed_, rotation) != rotation)
    std::ignore = find_ground(glm::mat3_cast(rotation));
  if (grounded_ == 0) return std::nullopt;

  double sum = 0;
  double lowest = infinity;
  double highest = -infinity;
  for (const Foot& foot : feet_) {
    if (!foot.is_grounded) continue;
    const double over = foot.clearance();
    sum += over;
    lowest = std::min(lowest, over);
    highest = std::max(highest, over);
  }
  const double lift = height - sum / static_cast<double>(grounded_);
  return Seat{lift,
              {.gap = std::max(std::abs(lowest + lift), std::abs(highest + lift)),
               .tilt_rad = angle_between(normal_matrix(to_world_) * body_.normal, y_axis)}};
}

}  // namespace gltfaim
