#include "bake/channels.hpp"

#include <algorithm>

#include "bake/playback_error.hpp"
#include "math/rotation.hpp"

namespace gltfaim {
namespace {

Track track_of(const ChannelEdit& edit) {
  const bool is_rotation = edit.property == Property::rotation;
  Track track{.times_s = {edit.times_s.begin(), edit.times_s.end()}};
  for (std::span rest = edit.values; !rest.empty(); rest = rest.subspan(is_rotation ? 4 : 3)) {
    const Vec4 value(rest[0], rest[1], rest[2], is_rotation ? rest[3] : 0);
    track.values.push_back(is_rotation ? normalize(value) : value);
  }
  return track;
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

/// Says whether any of the channels is to be written.
bool any_changes(std::span<const Write> channels) {
  return std::ranges::any_of(channels, &Write::changes);
}

class ChannelFitter {
 public:
  ChannelFitter(ConstraintStack& stack, std::vector<NodeSampler> untouched)
      : stack_(stack),
        limb_(stack.limb()),
        untouched_(std::move(untouched)),
        bounds_(stack.bounds()) {}

  FittedChannels fit() {
    FittedChannels fitted;
    LimbSamples samples = stack_.sample(bounds_.fitted);
    while (const auto miss = stack_.drop_lasting_miss()) {
      fitted.misses.push_back(*miss);
      if (stack_.empty()) return fitted;
      samples = stack_.sample(bounds_.fitted);
    }
    fitted.residual_rad = stack_.residual_at_end();
    fitted.missed_s = time_missed(samples[0]);
    std::vector<Write> stale = stale_channels(samples, untouched_, fitted.errors);
    if (stack_.sets_length()) add_channels_of_other_length(samples[0].back().time_s, stale);
    for (std::size_t place = 0; place < limb_.size(); ++place) {
      fitted.errors[place].distance *= bounds_.gain;
      fitted.errors[place].is_rewritten = stale[place].changes();
    }
    if (any_changes(stale)) fitted.edits = settled_channels(samples, stale);
    return fitted;
  }

 private:
  /// Returns for each node the channels whose playback is out of bounds.
  std::vector<Write> stale_channels(const LimbSamples& samples, std::span<NodeSampler> played,
                                    std::vector<PlaybackError>& errors) const {
    // Of a limb that strays, each node is held to its share of the error.
    const double limb_rad = bounds_.promised.angle_rad;
    double node_rad = limb_rad;
    if (limb_.size() > 1) {
      const bool strays = limb_strays(stack_.scene(), limb_, samples, played, limb_rad);
      node_rad = strays ? bounds_.fitted.angle_rad : infinity;
    }
    std::vector<Write> stale;
    for (std::size_t place = 0; place < limb_.size(); ++place) {
      const PlaybackError& error =
          errors.emplace_back(measure_playback(samples[place], played[place]));
      const Write& write = limb_[place];
      const bool turns = write.rotation && error.angle_rad > node_rad + 3e-7;
      const bool moves = write.translation &&
                         error.distance > bounds_.promised.distance + rounding_of(samples[place]);
      // It takes both channels to keep a pivot still.
      const bool is_both = (turns || moves) && write.translation && bounds_.has_arm;
      stale.push_back({write.node, turns || is_both, moves || is_both});
    }
    return stale;
  }

  /// Far from the origin, 32-bit keys cannot come any closer than their own rounding.
  static double rounding_of(std::span<const Sample> samples) {
    const auto reach = [](const Sample& sample) {
      return largest_part(sample.placement.translation);
    };
    return 2e-7 * reach(std::ranges::max(samples, {}, reach));
  }

  void add_channels_of_other_length(double end_s, std::vector<Write>& stale) const {
    for (std::size_t place = 0; place < limb_.size(); ++place) {
      const auto& old = untouched_[place].tracks()[Property::rotation];
      if (!limb_[place].rotation || !old || std::abs(old->times_s.back() - end_s) <= 1e-4) continue;
      stale[place].rotation = true;
      stale[place].translation |= limb_[place].translation && bounds_.has_arm;
    }
  }

  std::vector<ChannelEdit> channels(const LimbSamples& samples, const Tolerance& tolerance,
                                    std::span<const Write> stale) {
    std::vector<ChannelEdit> edits;
    for (std::size_t place = 0; place < limb_.size(); ++place) {
      const auto& [node, rotation, translation] = stale[place];
      if (!rotation && !translation) continue;
      const std::vector<Sample> keys = fit_keys(
          samples[place], limb_[place].translation ? tolerance : Tolerance{tolerance.angle_rad});
      const Quat first = untouched_[place].at(keys[0].time_s).placement.rotation;
      if (rotation) edits.push_back(channel_of(node, Property::rotation, keys, first));
      if (translation) edits.push_back(channel_of(node, Property::translation, keys, first));
    }
    return edits;
  }

  /// Returns the channels that a second run would write again.
  std::vector<Write> rehearse(std::span<const ChannelEdit> edits) {
    std::vector<NodeSampler> written;
    for (std::size_t place = 0; place < limb_.size(); ++place) {
      const NodeSampler& node = untouched_[place];
      written.emplace_back(with_edits(limb_[place].node, node.tracks(), edits), node.rest());
    }
    std::vector<NodeSampler> original = stack_.start_from(written);
    const LimbSamples samples = stack_.sample(bounds_.fitted);
    stack_.start_from(std::move(original));
    std::vector<PlaybackError> errors;
    return stale_channels(samples, written, errors);
  }

  // A second run starts from these keys, and a hinge or a pivot can magnify their error until it
  // would write them again. So they are fitted more closely until it would not.
  std::vector<ChannelEdit> settled_channels(const LimbSamples& samples, std::vector<Write> stale) {
    std::vector<ChannelEdit> plain = channels(samples, bounds_.fitted, stale);
    if (!stack_.magnifies_errors()) return plain;
    std::vector<Write> left = rehearse(plain);
    if (!any_changes(left)) return plain;
    for (const double share : {0.4, 0.12, 0.03}) {
      const Tolerance closer{bounds_.fitted.angle_rad * share, bounds_.fitted.distance * share};
      for (std::size_t place = 0; place < limb_.size(); ++place) {
        stale[place].rotation |= left[place].rotation;
        stale[place].translation |= left[place].translation;
      }
      std::vector<ChannelEdit> edits = channels(stack_.sample(closer), closer, stale);
      left = rehearse(edits);
      if (!any_changes(left)) return edits;
    }
    return plain;
  }

  ConstraintStack& stack_;
  std::span<const Write> limb_;
  std::vector<NodeSampler> untouched_;
  ConstraintStack::Bounds bounds_;
};

}  // namespace

FittedChannels fit_channels(ConstraintStack& stack, std::vector<NodeSampler> untouched) {
  return ChannelFitter(stack, std::move(untouched)).fit();
}

NodeTracks with_edits(NodeId node, NodeTracks tracks, std::span<const ChannelEdit> edits) {
  for (const ChannelEdit& edit : edits) {
    if (edit.node == node) tracks[edit.property] = std::make_shared<const Track>(track_of(edit));
  }
  return tracks;
}

}  // namespace gltfaim
