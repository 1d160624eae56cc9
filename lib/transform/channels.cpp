#include "transform/channels.hpp"

#include <algorithm>

#include "math/rotation.hpp"

namespace gltfaim {
namespace {

/// The largest difference between `samples` and what `player` plays, in the parent's space.
Stray measure_stray(std::span<const Sample> samples, NodeSampler& player) {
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
    previous = same_hemisphere(key.placement.rotation, previous);
    const Vec4 value =
        property == Property::rotation ? xyzw(previous) : Vec4(key.placement.translation, 0);
    edit.times_s.push_back(static_cast<float>(key.time_s));
    for (int i = 0; i < (property == Property::rotation ? 4 : 3); ++i) {
      edit.values.push_back(static_cast<float>(value[i]));
    }
  }
  return edit;
}

double time_missed(std::span<const Sample> samples) {
  double missed_s = 0;
  for (std::size_t i = 1; i < samples.size(); ++i) {
    if (!samples[i].solved) missed_s += samples[i].time_s - samples[i - 1].time_s;
  }
  return missed_s;
}

/// Which channels of a node are out of bounds.
struct Faults {
  bool rotation = false;
  bool translation = false;

  explicit operator bool() const { return rotation || translation; }
};

class ChannelFitter {
 public:
  ChannelFitter(Chain& chain, NodeSampler untouched)
      : chain_(chain), untouched_(std::move(untouched)), bounds_(chain.bounds()) {}

  FittedChannels fit() {
    FittedChannels fitted;
    std::vector<Sample> samples = chain_.sample(bounds_.fitted);
    while (const auto miss = chain_.drop_lasting_miss()) {
      fitted.misses.push_back(*miss);
      if (chain_.empty()) return fitted;
      samples = chain_.sample(bounds_.fitted);
    }
    fitted.residual_rad = chain_.residual_at_end();
    fitted.missed_s = time_missed(samples);
    Stray& stray = fitted.stray.emplace(measure_stray(samples, untouched_));
    Faults faults = faults_of(stray, samples);
    const auto& old = untouched_.tracks()[Property::rotation];
    if (chain_.sets_length() && old &&
        std::abs(old->times_s.back() - samples.back().time_s) > 1e-4) {
      faults = {true, faults.translation || bounds_.has_arm};
    }
    stray.distance *= bounds_.gain;
    stray.is_rewritten = static_cast<bool>(faults);
    if (faults) fitted.edits = settled_channels(samples, faults);
    return fitted;
  }

 private:
  [[nodiscard]] Faults faults_of(const Stray& stray, std::span<const Sample> samples) const {
    // Far from the origin, 32-bit keys cannot come any closer than their own rounding.
    const auto reach = [](const Sample& sample) {
      return largest_part(sample.placement.translation);
    };
    const double rounding = chain_.moves() ? 2e-7 * reach(std::ranges::max(samples, {}, reach)) : 0;
    const Faults faults{stray.angle_rad > bounds_.promised.angle_rad + 3e-7,
                        stray.distance > bounds_.promised.distance + rounding};
    return faults && bounds_.has_arm ? Faults{true, true}
                                     : faults;  // Only both keep a pivot still.
  }

  std::vector<ChannelEdit> channels(std::span<const Sample> samples, const Tolerance& tolerance,
                                    const Faults& faults) {
    const std::vector<Sample> keys = fit_keys(samples, tolerance);
    const NodeId node = chain_.last_task().source;
    const Quat first = untouched_.at(keys[0].time_s).placement.rotation;
    std::vector<ChannelEdit> edits;
    if (faults.rotation) edits.push_back(channel_of(node, Property::rotation, keys, first));
    if (faults.translation) edits.push_back(channel_of(node, Property::translation, keys, first));
    return edits;
  }

  /// What a second run would find in these channels.
  Faults rehearse(std::span<const ChannelEdit> edits) {
    NodeSampler written(with_edits(untouched_.tracks(), edits), untouched_.rest());
    NodeSampler original = chain_.start_from(written);
    const std::vector<Sample> samples = chain_.sample(bounds_.fitted);
    chain_.start_from(std::move(original));
    return faults_of(measure_stray(samples, written), samples);
  }

  // A second run starts from these keys, and a hinge or a pivot can magnify their error until it
  // would write them again. So they are fitted more closely until it would not.
  std::vector<ChannelEdit> settled_channels(std::span<const Sample> samples, Faults faults) {
    std::vector<ChannelEdit> plain = channels(samples, bounds_.fitted, faults);
    Faults left = chain_.magnifies_errors() ? rehearse(plain) : Faults{};
    if (!left) return plain;
    for (const double share : {0.4, 0.12, 0.03}) {
      const Tolerance closer{bounds_.fitted.angle_rad * share, bounds_.fitted.distance * share};
      faults = {faults.rotation || left.rotation, faults.translation || left.translation};
      std::vector<ChannelEdit> edits = channels(chain_.sample(closer), closer, faults);
      left = rehearse(edits);
      if (!left) return edits;
    }
    return plain;
  }

  Chain& chain_;
  NodeSampler untouched_;
  Chain::Bounds bounds_;
};

}  // namespace

FittedChannels fit_channels(Chain& chain, NodeSampler untouched) {
  return ChannelFitter(chain, std::move(untouched)).fit();
}

NodeTracks with_edits(NodeTracks tracks, std::span<const ChannelEdit> edits) {
  for (const ChannelEdit& edit : edits)
    tracks[edit.property] = std::make_shared<const Track>(track_of(edit));
  return tracks;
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
