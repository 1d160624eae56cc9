#include "gltf/clips.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "core/text.hpp"
#include "gltf/typed_document.hpp"

namespace gltfaim {
namespace {

constexpr std::array<std::string_view, 3> property_names{"translation", "rotation", "scale"};

std::optional<Property> property_named(std::string_view name) {
  const auto found = std::ranges::find(property_names, name);
  if (found == property_names.end()) return std::nullopt;
  return static_cast<Property>(found - property_names.begin());
}

/// Returns nothing if the channel animates anything but a node's transform.
std::optional<Channel> read_channel(const Json& json, std::size_t node_count) {
  const Json target = json.require("target");
  if (const Json pointer = target["extensions"]["KHR_animation_pointer"]["pointer"]) {
    const std::string text = pointer.string();
    const std::vector<std::string_view> steps = split(text, '/');
    if (steps.size() != 4 || steps[1] != "nodes" || !property_named(steps[3])) return std::nullopt;
    const double node = parse_number(steps[2]).value_or(-1);
    if (node < 0 || node >= static_cast<double>(node_count)) {
      pointer.fail(fmt::format("there is no node {}: the scene has {}", steps[2], node_count));
    }
    return Channel{static_cast<NodeId>(node), *property_named(steps[3]), json};
  }
  const std::optional<Property> property = property_named(target.require("path").string());
  if (!property || !target["node"]) return std::nullopt;
  return Channel{target["node"].index(node_count, "node"), *property, json};
}

auto order_of(const Channel& channel) { return std::pair{channel.node, channel.property}; }

Interpolation interpolation_of(const tinygltf::AnimationSampler& sampler, const Json& json) {
  const std::string& name = sampler.interpolation;
  if (name == "LINEAR") return Interpolation::linear;
  if (name == "STEP") return Interpolation::step;
  if (name == "CUBICSPLINE") return Interpolation::cubic_spline;
  json["interpolation"].fail(fmt::format("'{}' is not LINEAR, STEP or CUBICSPLINE", name));
}

std::span<const float> read_times(const tinygltf::AnimationSampler& sampler, const Json& json,
                                  Accessors& accessors) {
  const std::span<const float> times = accessors.floats(sampler.input, 1);
  if (times.empty()) json["input"].fail("the sampler has no keys");
  if (const auto late = std::ranges::is_sorted_until(times); late != times.end()) {
    json["input"].fail(
        fmt::format("the key times are not in order: {} s follows {} s", *late, late[-1]));
  }
  return times;
}

}  // namespace

std::string_view name_of(Property property) {
  return property_names.at(static_cast<std::size_t>(property));
}

Clip::Clip(const Document& document, std::size_t index)
    : index_(index), json_(document.list("animations")[index]) {
  if (const Json name = json_.find("name"); name.is_string()) name_ = name.string();
  if (name_.empty()) name_ = fmt::format("#{}", index);
  const auto elements_of = [&](std::string_view key) {
    const Json list = json_.find(key);
    if (list.is_array()) return list.elements();
    if (list && !list.is_null()) damage_ = {list, "expected an array"};
    return std::vector<Json>();
  };
  if (!json_.is_object()) damage_ = {json_, "expected an object"};
  samplers_ = elements_of("samplers");
  for (const Json& json : elements_of("channels")) {
    std::optional<Damage> damage = json.try_read([&](const Json& trial) {
      if (const auto channel = read_channel(trial, document.nodes().size())) {
        channels_.push_back({channel->node, channel->property, json});
      }
    });
    if (!damage_) damage_ = std::move(damage);
  }
  std::ranges::stable_sort(channels_, {}, order_of);
}

const Channel* Clip::find(NodeId node, Property property) const {
  const auto found = std::ranges::equal_range(channels_, std::pair{node, property}, {}, order_of);
  return found.empty() ? nullptr : &found.back();
}

std::size_t Clip::sampler_of(const Json& channel) const {
  const Json reference = channel.require("sampler");
  const std::uint64_t index = reference.natural();
  if (index >= samplers_.size()) {
    reference.fail(fmt::format("there is no sampler {}: the clip has {}", index, samplers_.size()));
  }
  return static_cast<std::size_t>(index);
}

Track Clip::read_track(const Channel& channel, Accessors& accessors) const {
  const std::size_t index = sampler_of(channel.json);
  const Json& sampler = samplers_[index];
  const tinygltf::AnimationSampler& typed =
      accessors.views().typed().sampler(index_, index, sampler);
  const std::span<const float> times = read_times(typed, sampler, accessors);
  Track track{interpolation_of(typed, sampler), {times.begin(), times.end()}};

  track.property = channel.property;
  const bool is_rotation = channel.property == Property::rotation;
  const std::size_t width = is_rotation ? 4 : 3;
  const std::size_t per_key = track.interpolation == Interpolation::cubic_spline ? 3 : 1;
  const std::span<const float> numbers = accessors.floats(typed.output, width);
  if (numbers.size() != times.size() * per_key * width) {
    sampler.fail(fmt::format("its {} key times need {} values, and it has {}", times.size(),
                             times.size() * per_key, numbers.size() / width));
  }
  accessors.views().spend(numbers.size(), sampler);
  track.values.reserve(times.size() * per_key);
  for (std::size_t i = 0; i < times.size() * per_key; ++i) {
    const std::span<const float> value = numbers.subspan(i * width, width);
    track.values.emplace_back(value[0], value[1], value[2], is_rotation ? value[3] : 0);
    if (is_rotation && i % per_key == per_key / 2 && track.values.back() == Vec4{0}) {
      sampler.fail(fmt::format("the rotation of key {} is all zeros", i / per_key));
    }
    // Quantised keys are not quite of unit length, which would bend the arc between them.
    if (is_rotation && per_key == 1) track.values.back() = normalize(track.values.back());
  }
  return track;
}

TimeSpan Clip::read_span(Accessors& accessors) const {
  if (damage_) damage_->fail();
  TimeSpan span{infinity, 0};
  for (const Json& channel : json_["channels"].elements()) {
    const std::size_t index = sampler_of(channel);
    const Json& sampler = samplers_[index];
    const std::span<const float> times =
        read_times(accessors.views().typed().sampler(index_, index, sampler), sampler, accessors);
    span = {std::min<double>(span.start_s, times.front()),
            std::max<double>(span.end_s, times.back())};
  }
  return {std::min(span.start_s, span.end_s), span.end_s};
}

}  // namespace gltfaim
