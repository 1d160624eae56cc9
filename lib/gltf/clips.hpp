#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "gltf/accessors.hpp"
#include "math/track.hpp"

namespace gltfaim {

/// Returns the name as glTF spells it.
[[nodiscard]] std::string_view name_of(Property property);

struct Channel {
  NodeId node;
  Property property;
  Json json;
};

/// A clip lists an animation's channels on node transforms, also through KHR_animation_pointer.
/// Its keys are read only on request. A damaged channel is left out until the clip is played.
class Clip {
 public:
  Clip(const Document& document, std::size_t index);

  /// A clip with no name is called by its index, as in "#2".
  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] const Json& json() const { return json_; }
  [[nodiscard]] std::span<const Json> samplers() const { return samplers_; }
  /// They are sorted by node.
  [[nodiscard]] std::span<const Channel> channels() const { return channels_; }
  [[nodiscard]] const Channel* find(NodeId node, Property property) const;

  /// Returns the index of the sampler that a channel's JSON names.
  [[nodiscard]] std::size_t sampler_of(const Json& channel) const;
  [[nodiscard]] Track read_track(const Channel& channel, Accessors& accessors) const;
  /// Returns the time from the first key of any channel to the last.
  [[nodiscard]] TimeSpan read_span(Accessors& accessors) const;

 private:
  std::size_t index_;
  Json json_;
  std::string name_;
  std::vector<Json> samplers_;
  std::vector<Channel> channels_;
  std::optional<Damage> damage_;
};

}  // namespace gltfaim
