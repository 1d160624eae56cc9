#include "bake/sampling.hpp"

#include <algorithm>

namespace gltfaim {
namespace {

/// Between two keys, inputs follow simple curves. Only a surface has more features than this there.
constexpr double most_steps_between_keys = 8192;

bool is_spline(const Track* track) { return track->interpolation == Interpolation::cubic_spline; }

/// Says whether the track moves a point steadily and straight between keys, with no jump.
bool only_slides(const Track* track) {
  const bool slides = track->property == Property::translation &&
                      track->interpolation == Interpolation::linear &&
                      std::ranges::adjacent_find(track->times_s) == track->times_s.end();
  const auto is_first = [&](const Vec4& value) { return value == track->values[0]; };
  return slides || (!is_spline(track) && std::ranges::all_of(track->values, is_first));
}

std::vector<double> breakpoints_of(const Layer& layer, const Timing& timing,
                                   std::span<const TimeSpan> cuts) {
  const StackPose& pose = layer.pose();
  if (pose.span.end_s > std::numeric_limits<float>::max()) layer.fail_on_length();
  Track edges;
  for (const TimeSpan& cut : cuts)
    edges.times_s.insert(edges.times_s.end(), {cut.start_s, cut.end_s});
  std::vector<const Track*> tracks = timing.tracks;
  if (!cuts.empty()) tracks.push_back(&edges);
  return pose.breakpoints(tracks, pose.span.end_s);
}

/// A scale turns directions by about its own relative change.
double turning_speed(const Track& track, std::size_t key) {
  double change = track.change(key - 1, key);
  if (!(change > 0)) return 0;
  if (track.property == Property::scale) {
    const Vec3 least = glm::min(abs(track.value(key - 1)), abs(track.value(key)));
    change /= glm::min(least.x, glm::min(least.y, least.z));
  }
  return change / (track.times_s[key] - track.times_s[key - 1]);
}

/// Describes each span between breakpoints, or none unless all inputs are linear.
std::vector<InputSpan> input_spans(const Timing& timing, std::span<const double> breakpoints_s) {
  if (!timing.is_smooth || std::ranges::any_of(timing.tracks, is_spline)) return {};
  std::vector<InputSpan> spans(breakpoints_s.size() - 1);
  for (const Track* track : timing.tracks) {
    if (track->interpolation == Interpolation::step || track->property == Property::translation) {
      continue;
    }
    std::size_t span = 0;
    for (std::size_t key = 1; key < track->times_s.size(); ++key) {
      const double speed = turning_speed(*track, key);
      for (; span < spans.size() && breakpoints_s[span] < track->times_s[key]; ++span) {
        spans[span].turn_rad += speed * (breakpoints_s[span + 1] - breakpoints_s[span]);
      }
    }
  }
  for (const Travel* travel : timing.travels) {
    std::size_t span = 0;
    for (const Corner& corner : travel->slight_corners) {
      while (span < spans.size() && breakpoints_s[span + 1] <= corner.time_s) ++span;
      if (span < spans.size()) spans[span].corners_rad_per_s += corner.rad_per_s;
    }
  }
  return spans;
}

}  // namespace

LimbSamples sample_clip(const Layer& layer, const Timing& timing, std::span<const TimeSpan> cuts,
                        std::size_t node_count, const Margin& margin, SampleAt motion) {
  const std::vector<double> breakpoints_s = breakpoints_of(layer, timing, cuts);
  const std::vector<InputSpan> inputs = input_spans(timing, breakpoints_s);
  const bool is_straight = node_count == 1 && timing.is_smooth && timing.travels.empty() &&
                           std::ranges::all_of(timing.tracks, only_slides);
  LimbSamples samples = sample_motion(
      motion, {.breakpoints_s = breakpoints_s,
               .longest_step_s = timing.longest_step_s,
               .most_steps_per_span = timing.follows_surface ? infinity : most_steps_between_keys,
               .inputs = inputs,
               .is_linear = node_count == 1 && timing.is_linear && !inputs.empty(),
               .sight = is_straight ? timing.sight : nullptr,
               .spin_axis = node_count == 1 ? timing.spin_axis : zero,
               .node_count = node_count,
               .margin = margin,
               .most_samples = layer.most_samples()});
  if (samples.empty()) layer.fail_on_length();
  return samples;
}

std::vector<double> tracing_times(const Layer& layer, std::span<const TimeSpan> cuts) {
  Timing timing{layer.pose().tracks()};
  layer.add_input_timing(timing);
  if (const std::optional<Track>& weight = layer.task().constraint().weight_over_time) {
    timing.tracks.push_back(&*weight);
  }
  // Each step is probed in its middle, through which a spline's S-curve would pass.
  const double fewest = std::ranges::any_of(timing.tracks, is_spline) ? 2 : 1;
  const double longest_s = 2 * std::min(timing.longest_step_s, smooth_step_s);

  const std::vector<double> breakpoints_s = breakpoints_of(layer, timing, cuts);
  std::vector<double> times_s{breakpoints_s[0]};
  for (std::size_t i = 1; i < breakpoints_s.size(); ++i) {
    const double span_s = breakpoints_s[i] - breakpoints_s[i - 1];
    const auto steps = static_cast<int>(
        std::clamp(std::ceil(span_s / longest_s), fewest, most_steps_between_keys));
    for (int left = steps - 1; left >= 0; --left) {
      times_s.push_back(breakpoints_s[i] - span_s * left / steps);
    }
    if (times_s.size() > layer.most_samples()) layer.fail_on_length();
  }
  return times_s;
}

}  // namespace gltfaim
