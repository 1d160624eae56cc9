#include "scene/point_path.hpp"

#include <algorithm>

namespace gltfaim {
namespace {

/// Bounds a spline's speed between two keys, where its derivative is a quadratic Bézier curve.
double top_speed(const Track& track, std::size_t key, bool is_rotation) {
  const Vec4* from = &track.values[3 * key + 1];
  const Vec4* to = from + 3;
  if (is_rotation && dot(*from, *to) < 0.5)
    return infinity;  // Normalising may speed it up at will.
  const Vec4 middle =
      3.0 * (*to - *from) / (track.times_s[key + 1] - track.times_s[key]) - from[1] - to[-1];
  return (is_rotation ? 2 : 1) * std::max({length(from[1]), length(middle), length(to[-1])});
}

/// Returns a bound on how far a track's value is from that in the middle of a span.
double largest_stray(const std::shared_ptr<const Track>& track, const TimeSpan& span,
                     const Vec4& middle, bool is_rotation) {
  if (!track) return 0;
  const std::vector<double>& times_s = track->times_s;
  const auto first =
      static_cast<std::size_t>(std::ranges::upper_bound(times_s, span.start_s) - times_s.begin());
  double stray = 0;
  if (track->interpolation == Interpolation::cubic_spline) {
    for (std::size_t key = std::max<std::size_t>(first, 1) - 1;
         key + 1 < times_s.size() && times_s[key] < span.end_s; ++key) {
      if (times_s[key + 1] == times_s[key]) return infinity;
      stray =
          std::max(stray, top_speed(*track, key, is_rotation) * (span.end_s - span.start_s) / 2);
    }
    return stray;
  }
  const auto include = [&](const Vec4& value) {
    stray =
        std::max(stray, distance(is_rotation && dot(value, middle) < 0 ? -value : value, middle));
  };
  std::size_t cursor = 0;
  for (const double time_s : {span.start_s, span.end_s}) {
    include(is_rotation ? xyzw(track->rotation_at(time_s, cursor))
                        : Vec4(track->vector_at(time_s, cursor), 0));
  }
  for (std::size_t key = first; key < times_s.size() && times_s[key] < span.end_s; ++key) {
    include(is_rotation ? track->values[key] : Vec4(Vec3(track->values[key]), 0));
  }
  return stray;
}

}  // namespace

PointPath::PointPath(NodeId node, const Ball& local, Scene& scene, RestPose& rest, ClipTracks& clip)
    : local_(local) {
  const bool is_origin = local.center == zero && local.radius == 0;
  for (; clip.may_move(node); node = scene[node].parent) {
    NodeTracks tracks = clip.tracks(node);
    if (is_origin && links_.empty()) tracks = {{tracks[Property::translation]}};
    links_.emplace_back(std::move(tracks), rest.local(node));
  }
  // A node's own rotation may not be final when its origin is read, so that must not be frozen.
  if (is_origin && links_.empty()) {
    local_.center = rest.local(node).placement.translation;
    node = scene[node].parent;
  }
  rest.freeze(node);
  top_ = rest.world(node);
}

Ball PointPath::during(const TimeSpan& span) const {
  Ball ball = local_;
  for (NodeSampler link : links_) {
    const NodeTracks& tracks = link.tracks();
    const Transform middle = link.at((span.start_s + span.end_s) / 2);
    const auto& [translation, rotation] = middle.placement;
    const double shift =
        largest_stray(tracks[Property::translation], span, Vec4(translation, 0), false);
    const double growth =
        largest_stray(tracks[Property::scale], span, Vec4(middle.scale, 0), false);
    // A rotation moves a point by at most twice the distance between the quaternions. Once that is
    // large, the way between two keys may lead further off than either.
    const double chord = largest_stray(tracks[Property::rotation], span, xyzw(rotation), true);
    const double swing = chord < 0.4 ? 2 * chord : 2;

    const Mat3 stretch = middle.stretch();
    const Vec3 arm = stretch * ball.center;
    ball = {translation + rotation * arm, shift + swing * length(arm) +
                                              growth * length(ball.center) +
                                              (largest_gain(stretch) + growth) * ball.radius};
  }
  const double radius = largest_gain(top_.linear) * ball.radius;
  return {top_.point(ball.center), std::isnan(radius) ? infinity : radius};
}

void PointPath::include_keys_in(TimeSpan& span) const {
  for (const NodeSampler& link : links_) {
    for (const std::shared_ptr<const Track>& track : link.tracks().tracks) {
      if (!track) continue;
      span = {std::min(span.start_s, track->times_s.front()),
              std::max(span.end_s, track->times_s.back())};
    }
  }
}

}  // namespace gltfaim
