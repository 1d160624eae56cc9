#include "transform/channels.hpp"

#include <algorithm>

#include "math/rotation.hpp"

namespace gltfaim {
namespace {

/// The largest difference between `samples` and what `player` plays, in the parent's space.
Stray measure_stray(std::span<const Sample> samples, Player& player) {
  constexpr double jump_grace_s = 0.001;
  Stray stray{.clip = {}, .time_s = samples[0].time_s};
  double least_agreement = infinity;
  auto jump = std::ranges::find_if(samples, &Sample::jump);
  for (const Sample& sample : samples) {
    while (jump != samples.end() && jump->time_s < sample.time_s - jump_grace_s) {
      jump = std::ranges::find_if(jump + 1, samples.end(), &Sample::jump);
    }
    if (jump != samples.end() && jump->time_s <= sample.time_s + jump_grace_s) continue;

    const Placement played = player.at(sample.time_s).placement;
    stray.distance =
        std::max(stray.distance, distance(played.translation, sample.placement.translation));
    const double agreement = std::abs(dot(played.rotation, sample.placement.rotation));
    if (agreement >= least_agreement) continue;
    least_agreement = agreement;
    stray.angle_rad = angle_between(played.rotation, sample.placement.rotation);
    stray.time_s = sample.time_s;
  }
  return stray;
}

ChannelEdit channel_of(NodeId node, Property property, std::span<const Sample> keys,
                       Quat previous) {
  ChannelEdit edit{node, property};
  for (const Sample& key : keys) {
    previous = beside(key.placement.rotation, previous);
    const Vec4 value =
        property == Property::rotation ? xyzw(previous) : Vec4(key.placement.translation, 0);
    edit.times_s.push_back(static_cast<float>(key.time_s));
    for (int i = 0; i < (property == Property::rotation ? 4 : 3); ++i) {
      edit.values.push_back(static_cast<float>(value[i]));
    }
  }
  return edit;
}

}  // namespace

FittedChannels fit_channels(Chain& chain, Player untouched) {
  const Chain::Bounds bounds = chain.bounds();
  const std::vector<Sample> samples = chain.sample(bounds.fitted);
  if (chain.lasting_miss().first != nullptr) return {};

  FittedChannels fitted{{}, measure_stray(samples, untouched), chain.residual_at_end()};
  // Far from the origin, 32-bit keys cannot come any closer than their own rounding.
  const auto reach = [](const Sample& sample) {
    return largest_part(sample.placement.translation);
  };
  const double rounding = chain.moves() ? 2e-7 * reach(std::ranges::max(samples, {}, reach)) : 0;
  const auto& old_rotation = untouched.tracks()[Property::rotation];
  const bool has_old_length = chain.sets_length() && old_rotation &&
                              std::abs(old_rotation->times_s.back() - samples.back().time_s) > 1e-4;
  bool turns = fitted.stray.angle_rad > bounds.promised.angle_rad + 3e-7 || has_old_length;
  bool moves = fitted.stray.distance > bounds.promised.distance + rounding;
  if (bounds.has_arm) turns = moves = turns || moves;  // Only the two together keep a pivot still.
  fitted.stray.distance *= bounds.gain;
  fitted.stray.is_rewritten = turns || moves;
  if (!fitted.stray.is_rewritten) return fitted;

  const std::vector<Sample> keys = fit_keys(samples, bounds.fitted);
  const NodeId node = chain.last_task().source;
  const Quat first = untouched.at(keys[0].time_s).placement.rotation;
  if (turns) fitted.edits.push_back(channel_of(node, Property::rotation, keys, first));
  if (moves) fitted.edits.push_back(channel_of(node, Property::translation, keys, first));
  return fitted;
}

Track track_of(const ChannelEdit& edit) {
  const bool is_rotation = edit.property == Property::rotation;
  Track track{.times_s = {edit.times_s.begin(), edit.times_s.end()}};
  for (std::span rest = edit.values; !rest.empty(); rest = rest.subspan(is_rotation ? 4 : 3)) {
    const Vec4 value(rest[0], rest[1], rest[2], is_rotation ? rest[3] : 0);
    track.values.push_back(is_rotation ? normalize(value) : value);
  }
  return track;
}

}  // namespace gltfaim
