#pragma once

#include <optional>
#include <string>
#include <vector>

#include "gltf/clips.hpp"

namespace gltfaim {

/// A node's new rest pose. Only the flagged properties are written.
struct NodeEdit {
  NodeId node = none;
  bool turned = false;
  bool moved = false;
  Placement placement{};
};

/// New values for all of a node's instances. An empty list leaves that attribute as it is.
struct InstanceEdit {
  NodeId node = none;
  std::vector<float> rotations{};
  std::vector<float> translations{};
};

/// Linear keys that replace a channel, or make a new one.
struct ChannelEdit {
  NodeId node = none;
  Property property = Property::rotation;
  std::vector<float> times_s{};
  std::vector<float> values{};
};

struct ClipEdit {
  std::optional<std::size_t> clip{};  ///< The channels go into this clip, or else into a new one.
  std::string name{};
  std::vector<ChannelEdit> channels{};
  bool is_copy = false;  ///< `clip` stays as it is, and the result is written as a copy.
  std::optional<std::size_t> replaces{};  ///< The copy takes the place of this earlier one.
};

/// All that solving changes in a scene.
struct Edits {
  std::vector<NodeEdit> nodes;  ///< They are sorted by node.
  std::vector<InstanceEdit> instances;
  std::vector<ClipEdit> clips;

  [[nodiscard]] bool empty() const { return nodes.empty() && instances.empty() && clips.empty(); }
};

}  // namespace gltfaim
