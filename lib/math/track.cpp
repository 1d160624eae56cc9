#include "math/track.hpp"

#include <algorithm>

#include "math/rotation.hpp"

namespace gltfaim {
namespace {

/// Returns the last key at or before `time_s`, or else the first. The search starts at `key`.
std::size_t key_before(const std::vector<double>& times_s, double time_s, std::size_t key) {
  // Most moves are short, and are walked.
  constexpr int longest_walk = 8;
  const std::size_t last = times_s.size() - 1;
  key = std::min(key, last);
  int walked = 0;
  for (; walked < longest_walk && key > 0 && time_s < times_s[key]; ++walked) --key;
  for (; walked < longest_walk && key < last && time_s >= times_s[key + 1]; ++walked) ++key;
  if (walked < longest_walk) return key;
  const auto after = std::ranges::upper_bound(times_s, time_s) - times_s.begin();
  return after == 0 ? 0 : static_cast<std::size_t>(after - 1);
}

/// Moves `key` to the last key at or before `time_s`; returns the share of the way to the next.
inline double seek(const std::vector<double>& times_s, double time_s, std::size_t& key) {
  const auto is_between_keys = [&] {
    return key + 1 < times_s.size() && times_s[key] <= time_s && time_s < times_s[key + 1];
  };
  if (!is_between_keys()) {
    key = key_before(times_s, time_s, key);
    if (!is_between_keys()) return 0;
  }
  return (time_s - times_s[key]) / (times_s[key + 1] - times_s[key]);
}

Vec4 hermite(const Track& track, std::size_t key, double t) {
  const Vec4* around = &track.values[3 * key];
  if (t == 0) return around[1];
  const double span_s = track.times_s[key + 1] - track.times_s[key];
  return mix(around[1], around[4], t * t * (3 - 2 * t)) +
         span_s * t * (1 - t) * ((1 - t) * around[2] - t * around[3]);
}

/// Returns sin(share a) / sin(a) for two shares, by its series in powers of `fall`, which is
/// cos(a) - 1. Each term is smaller than the last by half the fall.
template <int terms>
Vec2 slerp_weights(const Vec2& shares, double fall) {
  const Vec2 squares = shares * shares * fall;
  Vec2 sum(1);
  for (int k = terms; k > 0; --k) {
    const double scale = 1.0 / (k * (2 * k + 1));
    sum = 1.0 + (squares * scale - fall * (k * k * scale)) * sum;
  }
  return shares * sum;
}

/// Returns the rotation a share `t` of the way between two keys, along the shorter arc.
Quat slerp_keys(const Vec4& from, const Vec4& to, double t) {
  const double cosine = dot(from, to);
  const double fall = std::abs(cosine) - 1;
  if (fall < -0.1) return glm::slerp(quat_from_xyzw(from), quat_from_xyzw(to), t);
  const Vec2 shares(1 - t, t);
  const Vec2 weights = fall > -3e-4   ? slerp_weights<3>(shares, fall)
                       : fall > -0.01 ? slerp_weights<6>(shares, fall)
                                      : slerp_weights<11>(shares, fall);
  return quat_from_xyzw(weights.x * from + std::copysign(weights.y, cosine) * to);
}

}  // namespace

bool Track::is_constant() const {
  for (std::size_t key = 1; key < times_s.size(); ++key) {
    if (change(0, key) > 1e-6 * (1 + length(value(0)))) return false;
  }
  return true;
}

double Track::change(std::size_t from, std::size_t to) const {
  return property == Property::rotation
             ? length(rotation_vector(quat_from_xyzw(value(to)) *
                                      conjugate(quat_from_xyzw(value(from)))))
             : distance(value(from), value(to));
}

Vec3 Track::vector_at(double time_s, std::size_t& cursor) const {
  const double t = seek(times_s, time_s, cursor);
  if (interpolation == Interpolation::cubic_spline) return hermite(*this, cursor, t);
  if (interpolation == Interpolation::step || t == 0) return values[cursor];
  return values[cursor] + t * (values[cursor + 1] - values[cursor]);
}

Quat Track::rotation_at(double time_s, std::size_t& cursor) const {
  const double t = seek(times_s, time_s, cursor);
  if (interpolation == Interpolation::cubic_spline) {
    const Vec4 value = hermite(*this, cursor, t);
    // A spline between opposite spellings of one rotation passes through zero.
    return normalize(quat_from_xyzw(value == Vec4(0) ? values[3 * cursor + 1] : value));
  }
  if (interpolation == Interpolation::step || t == 0) return quat_from_xyzw(values[cursor]);
  return slerp_keys(values[cursor], values[cursor + 1], t);
}

}  // namespace gltfaim
