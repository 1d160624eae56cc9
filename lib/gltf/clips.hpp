#pragma once

#include <span>
#include <string>
#include <vector>

#include "gltf/accessors.hpp"
#include "math/track.hpp"

namespace gltfaim {

enum class Property : std::uint8_t { translation, rotation, scale };

/// As glTF spells it.
[[nodiscard]] std::string_view name_of(Property property);

struct Channel {
  NodeId node;
  Property property;
  Json json;
};

struct TimeSpan {
  double start_s = 0;
  double end_s = 0;
};

/// An animation's channels on node transforms, through KHR_animation_pointer too.
/// Its keys are read only on request.
class Clip {
 public:
  Clip(const Document& document, std::size_t index);

  /// "#2" if it has none.
  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] const Json& json() const { return json_; }
  [[nodiscard]] std::span<const Json> samplers() const { return samplers_; }
  /// Sorted by node.
  [[nodiscard]] std::span<const Channel> channels() const { return channels_; }
  [[nodiscard]] const Channel* find(NodeId node, Property property) const;

  [[nodiscard]] Track read_track(const Channel& channel, Accessors& accessors) const;
  /// From the first key of any channel to the last.
  [[nodiscard]] TimeSpan read_span(Accessors& accessors) const;

 private:
  [[nodiscard]] const Json& sampler_of(const Json& channel) const;

  Json json_;
  std::string name_;
  std::vector<Json> samplers_;
  std::vector<Channel> channels_;
};

}  // namespace gltfaim
