#include "bake/channels.hpp"

#include <algorithm>

#include "bake/playback_error.hpp"
#include "math/fit.hpp"

namespace gltfaim {
namespace {

ChannelEdit channel_of(NodeId node, Property property, std::span<const Sample> keys,
                       Quat previous) {
  const int width = property == Property::rotation ? 4 : 3;
  ChannelEdit edit{node, property};
  edit.times_s.reserve(keys.size());
  edit.values.reserve(keys.size() * static_cast<std::size_t>(width));
  for (const Sample& key : keys) {
    previous = same_hemisphere(key.placement.rotation, previous);
    const Vec4 value = width == 4 ? xyzw(previous) : Vec4(key.placement.translation, 0);
    edit.times_s.push_back(static_cast<float>(key.time_s));
    for (int i = 0; i < width; ++i) edit.values.push_back(static_cast<float>(value[i]));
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

/// A scale that passes through zero is that flat for an instant, which nobody sees.
std::optional<double> first_too_stretched(std::span<const Sample> samples) {
  constexpr double instant_s = 0.01;
  const auto is_too_fine = [](const Sample& sample) {
    return sample.solved && sample.bound.angle_rad < Margin::finest_rad;
  };
  for (auto first = samples.begin(); first != samples.end();) {
    first = std::find_if(first, samples.end(), is_too_fine);
    const auto end = std::find_if_not(first, samples.end(), is_too_fine);
    if (first != end && end[-1].time_s - first->time_s > instant_s) return first->time_s;
    first = end;
  }
  return std::nullopt;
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
        margin_(stack.margin()) {}

  FittedChannels fit() {
    FittedChannels fitted;
    LimbSamples samples = sample(margin_, untouched_);
    while (const auto miss = stack_.drop_lasting_miss()) {
      fitted.misses.push_back(*miss);
      if (stack_.layers().empty()) return fitted;
      samples = sample(margin_, untouched_);
    }
    fitted.residual_rad = stack_.residual_at_end();
    fitted.is_limited = std::ranges::any_of(stack_.layers(), &Layer::was_limited);
    for (const auto& layer : stack_.layers()) keep_worst(fitted.footing, layer->footing());
    std::vector<Write> stale = stale_channels(samples, untouched_, fitted.errors);
    if (stack_.sets_length()) add_channels_of_other_length(samples[0].back().time_s, stale);
    for (std::size_t place = 0; place < limb_.size(); ++place) {
      fitted.errors[place].is_rewritten = stale[place].changes();
    }
    if (!any_changes(stale)) return fitted;

    if (std::ranges::any_of(stack_.layers(), &Layer::has_missed_in_sight)) {
      fitted.missed_s = time_missed(samples[0]);
    }
    fitted.jump = find_jump(stack_, samples);
    fitted.too_stretched_s = first_too_stretched(samples[0]);
    fitted.edits = channels(samples, margin_, stale);
    if (stack_.magnifies_errors()) fitted.is_unsettled = !settle(samples, stale, fitted.edits);
    return fitted;
  }

 private:
  LimbSamples sample(const Margin& margin, std::span<const NodeSampler> played) {
    stack_.build();
    return stack_.sample(margin, played);
  }

  /// Returns for each node the channels whose playback is out of bounds.
  std::vector<Write> stale_channels(const LimbSamples& samples, std::span<NodeSampler> played,
                                    std::vector<PlaybackError>& errors) const {
    // Of a limb that strays, each node is held to its share of the error.
    double most_share = 1;
    if (limb_.size() > 1) {
      const bool strays =
          limb_strays(stack_.scene(), limb_, samples, played, stack_.has(&Constraint::places_ends));
      most_share = strays ? margin_.angle_share : infinity;
    }
    std::vector<Write> stale;
    for (std::size_t place = 0; place < limb_.size(); ++place) {
      const NodePlayback playback = measure_playback(samples[place], played[place]);
      errors.emplace_back(playback.worst).distance =
          playback.unrounded_distance_share * stack_.promised_distance();
      const Write& write = limb_[place];
      const bool turns = write.rotation && playback.angle_share > most_share;
      const bool moves = write.translation && playback.distance_share > 1;
      // It takes both channels to keep a pivot still.
      const bool is_both = (turns || moves) && write.translation && margin_.arm > 0;
      stale.push_back({write.node, turns || is_both, moves || is_both});
    }
    return stale;
  }

  void add_channels_of_other_length(double end_s, std::vector<Write>& stale) const {
    for (std::size_t place = 0; place < limb_.size(); ++place) {
      const auto& old = untouched_[place].tracks()[Property::rotation];
      if (!limb_[place].rotation || !old || std::abs(old->times_s.back() - end_s) <= 1e-4) continue;
      stale[place].rotation = true;
      stale[place].translation |= limb_[place].translation && margin_.arm > 0;
    }
  }

  /// The corners of a path that is followed are kept, so that a second run finds the same travel.
  [[nodiscard]] std::span<const double> pinned_times(std::size_t place) const {
    const auto& path = stack_.pose().start()[place].tracks()[Property::translation];
    if (!path || !limb_[place].translation || !stack_.has(&Constraint::travels)) return {};
    return path->times_s;
  }

  std::vector<ChannelEdit> channels(const LimbSamples& samples, const Margin& margin,
                                    std::span<const Write> stale) {
    std::vector<ChannelEdit> edits;
    for (std::size_t place = 0; place < limb_.size(); ++place) {
      const auto& [node, rotation, translation] = stale[place];
      if (!rotation && !translation) continue;
      const std::vector<Sample> keys = fit_keys(samples[place], margin, pinned_times(place));
      const Quat first = untouched_[place].at(keys[0].time_s).placement.rotation;
      if (rotation) edits.push_back(channel_of(node, Property::rotation, keys, first));
      if (translation) edits.push_back(channel_of(node, Property::translation, keys, first));
    }
    return edits;
  }

  /// Says whether the stack, as it starts now, still gives a spread of the samples. Samples crowd
  /// where the motion is touchy.
  [[nodiscard]] bool gives_again(const LimbSamples& samples) {
    // The stride is odd, so that it meets the keys and the probes between them alike.
    constexpr std::size_t most_tried = 256;
    const std::size_t stride = std::max<std::size_t>(7, samples[0].size() / most_tried) | 1;
    const Margin close = margin_.times(0.1);
    std::vector<Sample> again(limb_.size());
    for (std::size_t i = 0; i < samples[0].size(); i += stride) {
      if (stack_.sample_at(samples[0][i].time_s, again) != samples[0][i].solved) return false;
      for (std::size_t place = 0; samples[0][i].solved && place < limb_.size(); ++place) {
        const SampleOffset drift(samples[place][i], again[place]);
        const Tolerance tolerance = close.within(again[place].bound);
        if (length(drift.turn) > tolerance.angle_rad || length(drift.move) > tolerance.distance) {
          return false;
        }
      }
    }
    return true;
  }

  /// Returns the channels that a second run would write again.
  std::vector<Write> rehearse(const LimbSamples& samples, std::span<const ChannelEdit> edits) {
    std::vector<NodeSampler> written;
    for (std::size_t place = 0; place < limb_.size(); ++place) {
      NodeTracks tracks = untouched_[place].tracks();
      for (const ChannelEdit& edit : edits) {
        if (edit.node == limb_[place].node) tracks.set_keys(edit);
      }
      written.emplace_back(std::move(tracks), untouched_[place].rest());
    }
    std::vector<NodeSampler> original = stack_.start_from(written);
    stack_.build();
    std::vector<Write> stale(limb_.size());
    if (!gives_again(samples)) {
      std::vector<PlaybackError> errors;
      stale = stale_channels(stack_.sample(margin_, written), written, errors);
    }
    stack_.start_from(std::move(original));
    return stale;
  }

  /// A second run starts from these keys, and a hinge or a pivot can magnify their error until it
  /// would write them again. So they are fitted more closely until it would not, if that helps.
  bool settle(const LimbSamples& samples, std::vector<Write> stale,
              std::vector<ChannelEdit>& edits) {
    std::vector<Write> left = rehearse(samples, edits);
    for (const double share : {1.0 / 2, 1.0 / 4, 1.0 / 16}) {
      if (!any_changes(left)) break;
      for (std::size_t place = 0; place < limb_.size(); ++place) {
        stale[place].rotation |= left[place].rotation;
        stale[place].translation |= left[place].translation;
      }
      const Margin closer = margin_.times(share);
      const LimbSamples dense = sample(closer, untouched_);
      std::vector<ChannelEdit> closer_edits = channels(dense, closer, stale);
      left = rehearse(dense, closer_edits);
      if (!any_changes(left)) edits = std::move(closer_edits);
    }
    return !any_changes(left);
  }

  ConstraintStack& stack_;
  std::span<const Write> limb_;
  std::vector<NodeSampler> untouched_;
  Margin margin_;
};

}  // namespace

FittedChannels fit_channels(ConstraintStack& stack, std::vector<NodeSampler> untouched) {
  FittedChannels fitted = ChannelFitter(stack, std::move(untouched)).fit();
  stack.drop_filters();
  return fitted;
}

}  // namespace gltfaim
