#include "math/two_bone_ik.hpp"

#include <algorithm>

#include "math/rotation.hpp"

namespace gltfaim {
namespace {

/// A limb that bends by less than this hardly shows which way it is meant to bend.
constexpr double nearly_straight_rad = 10 * pi / 180;

/// Returns the bend, from 0 when straight, at which rigid bones span a distance.
double rigid_bend(double upper_length, double lower_length, double span) {
  const double cosine = (span * span - upper_length * upper_length - lower_length * lower_length) /
                        (2 * upper_length * lower_length);
  return std::acos(std::clamp(cosine, -1.0, 1.0));
}

/// Finds where `function`, which returns its value and slope, falls through zero in a range.
/// It takes Newton's steps, and bisects when one would leave the range.
template <class Function>
double falling_root(const Function& function, double low, double high, double guess) {
  double at = std::clamp(guess, low, high);
  for (int i = 0; i < 60; ++i) {
    const auto [value, slope] = function(at);
    (value > 0 ? low : high) = at;
    const double step = -value / slope;
    if (value == 0 || std::abs(step) < 1e-12) break;
    at = at + step > low && at + step < high ? at + step : (low + high) / 2;
  }
  return at;
}

/// The path of a limb's end around its middle joint. A stretched upper bone makes it an ellipse.
struct EndPath {
  Vec3 middle;
  Vec3 straight;
  Vec3 sideways;

  [[nodiscard]] Vec3 at(double bend) const {
    return middle + std::cos(bend) * straight + std::sin(bend) * sideways;
  }

  /// Returns half the squared span at a bend, and its first two derivatives.
  [[nodiscard]] Vec3 span_terms(double bend) const {
    const Vec3 end = at(bend);
    const Vec3 velocity = std::cos(bend) * sideways - std::sin(bend) * straight;
    return {dot(end, end) / 2, dot(end, velocity),
            dot(velocity, velocity) + dot(end, middle - end)};
  }

  /// Returns the bends of the longest and the shortest span. Under stretch they are not quite 0
  /// and pi, and a limb that went on to those would jump.
  [[nodiscard]] std::pair<double, double> extremes() const {
    constexpr double margin_rad = 1e-4;
    const auto slope = [&](double sign) {
      return [this, sign](double bend) {
        const Vec3 terms = span_terms(bend);
        return std::pair{sign * terms.y, sign * terms.z};
      };
    };
    double longest = 0;
    double shortest = pi;
    if (span_terms(margin_rad).y > 0) longest = falling_root(slope(1), margin_rad, pi / 2, 0.1);
    if (span_terms(pi - margin_rad).y > 0)
      shortest = falling_root(slope(-1), pi / 2, pi - margin_rad, 3);
    return {longest, shortest};
  }
};

}  // namespace

Solved<LimbRotations> solve_two_bone_ik(const Limb& limb, const Vec3& target,
                                        const std::optional<Vec3>& pole) {
  // The lower bone turns in its parent's axes. `carry` takes those into the unrotated upper bone's.
  const Mat3 carry = limb.upper.stretch() * limb.between.linear;
  const std::optional<Mat3> carry_back = invert(carry);
  const Vec3 middle = limb.upper.stretch() * limb.between.point(limb.lower.placement.translation);
  const Vec3 lower_bone = limb.lower.placement.rotation * (limb.lower.stretch() * limb.end);
  if (!carry_back || !std::isnormal(length(middle)) || !std::isnormal(length(lower_bone)))
    return SolveStatus::zero_scale;

  const Vec3 straight = normalize(*carry_back * middle);
  const Vec3 input_end = middle + carry * lower_bone;
  const Vec3 goal = target - limb.upper.placement.translation;
  const auto rigid_bend_for = [&](const Vec3& end) {
    return rigid_bend(length(middle), length(carry * lower_bone), length(end));
  };

  // Bending that is added to a nearly straight limb goes the natural way. The change of direction
  // is gradual, so the joint does not flip as an animation passes through straight.
  const Vec3 natural = -(*carry_back * (limb.upper.stretch() * limb.natural_bend));
  const Vec3 natural_side = are_parallel(natural, straight) ? any_perpendicular(straight)
                                                            : normalize(across(natural, straight));
  const double input_bend = angle_between(straight, lower_bone);
  const Vec3 offset = across(lower_bone, straight);
  const Vec3 input_side =
      length(offset) > 1e-12 * length(lower_bone) ? normalize(offset) : natural_side;
  const double added_bend = rigid_bend_for(goal) - rigid_bend_for(input_end);
  const double doubt = 1 - glm::smoothstep(0.0, nearly_straight_rad, input_bend);
  const Vec3 leaning =
      input_bend * input_side + 2 * doubt * std::max(added_bend, 0.0) * natural_side;
  const Vec3 side = length(leaning) > 1e-6 ? normalize(leaning) : natural_side;

  const EndPath path{middle, carry * straight * length(lower_bone),
                     carry * side * length(lower_bone)};
  const auto [longest, shortest] = path.extremes();
  const auto excess = [&](double angle) {
    const Vec3 terms = path.span_terms(angle);
    return std::pair{terms.x - dot(goal, goal) / 2, terms.y};
  };
  double bend = longest;
  if (excess(shortest).first >= 0) {
    bend = shortest;
  } else if (excess(longest).first > 0) {
    bend = falling_root(excess, longest, shortest, input_bend + added_bend);
  }
  const Vec3 end = path.at(bend);
  const Quat lower = glm::angleAxis(bend, cross(straight, side)) *
                     glm::angleAxis(-input_bend, cross(straight, input_side)) *
                     limb.lower.placement.rotation;

  // The upper bone first undoes the end's move within the plane, and then swings to the target.
  const Vec3 normal = cross(middle, path.sideways);
  const auto or_middle = [&](const Vec3& v) {
    return length(v) > 1e-9 * length(middle) ? v : middle;
  };
  const Quat& input_upper = limb.upper.placement.rotation;
  const Vec3 input_line = input_upper * or_middle(input_end);
  const Vec3 line = normalize(length(goal) > 0 ? goal : input_line);
  Quat upper = swing(input_line, line, input_upper * normal) * input_upper *
               swing(or_middle(end), or_middle(input_end), normal);
  if (pole && !are_parallel(*pole, line)) {
    const Vec3 bends_toward = cross(line, upper * normal);
    upper = swing(bends_toward, across(*pole, line), line) * upper;
  }

  constexpr double rounding = 1e-6;
  const bool is_limited = std::abs(length(end) - length(goal)) > rounding * length(path.at(0));
  return LimbRotations{normalize(upper), normalize(lower), is_limited};
}

}  // namespace gltfaim
