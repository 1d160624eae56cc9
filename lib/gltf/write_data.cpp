#include "gltf/write_data.hpp"

#include <map>

#include <fmt/format.h>

#include "gltf/clip_copy.hpp"
#include "gltf/instances.hpp"

namespace gltfaim {
namespace {

/// The samplers and channels that a clip gains.
class ClipWriter {
 public:
  ClipWriter(BufferAppender& appender, std::size_t first_sampler)
      : appender_(appender), first_sampler_(first_sampler) {}

  /// Returns the accessors of the times and the values.
  std::pair<std::size_t, std::size_t> add_keys(const ChannelEdit& edit) {
    auto times = time_accessors_.find(edit.times_s);
    if (times == time_accessors_.end()) {
      times = time_accessors_.emplace(edit.times_s, appender_.add_accessor(edit.times_s, 1)).first;
    }
    const std::size_t width = edit.property == Property::rotation ? 4 : 3;
    return {times->second, appender_.add_accessor(edit.values, width)};
  }

  std::size_t add_sampler(const ChannelEdit& edit) {
    const auto [input, output] = add_keys(edit);
    samplers.push_back(
        fmt::format(R"({{"input":{},"interpolation":"LINEAR","output":{}}})", input, output));
    return first_sampler_ + samplers.size() - 1;
  }

  void add_channel(const ChannelEdit& edit) {
    channels.push_back(fmt::format(R"({{"sampler":{},"target":{{"node":{},"path":"{}"}}}})",
                                   add_sampler(edit), edit.node, name_of(edit.property)));
  }

  std::vector<std::string> samplers;
  std::vector<std::string> channels;

 private:
  BufferAppender& appender_;
  std::size_t first_sampler_;
  std::map<std::vector<float>, std::size_t> time_accessors_;
};

void update_clip(const Clip& clip, const ClipEdit& edit, BufferAppender& appender, Patch& patch) {
  const Json old_channels = clip.json()["channels"];
  std::map<std::uint64_t, int> users;
  for (const Json& channel : old_channels.elements()) {
    ++users[channel.require("sampler").index(clip.samplers().size(), "sampler")];
  }

  ClipWriter writer(appender, clip.samplers().size());
  for (const ChannelEdit& change : edit.channels) {
    const Channel* old = clip.find(change.node, change.property);
    if (old == nullptr) {
      writer.add_channel(change);
      continue;
    }
    const Json reference = old->json["sampler"];
    if (--users[reference.natural()] > 0) {
      patch.replace(reference, std::to_string(writer.add_sampler(change)));
      continue;
    }
    // Its last user keeps a sampler: left unused, it would be a new finding of the validator.
    const Json& sampler = clip.samplers()[reference.index(clip.samplers().size(), "sampler")];
    const auto [input, output] = writer.add_keys(change);
    patch.set(sampler, "input", std::to_string(input));
    patch.set(sampler, "output", std::to_string(output));
    if (const Json old_way = sampler["interpolation"]) patch.replace(old_way, R"("LINEAR")");
  }
  patch.append(clip.json(), "channels", old_channels, writer.channels);
  patch.append(clip.json(), "samplers", clip.json()["samplers"], writer.samplers);
}

/// Returns the JSON of a clip that is new, or a copy.
std::string new_clip(const Document& document, const ClipEdit& edit, BufferAppender& appender) {
  if (edit.clip) {
    const Clip original(document, *edit.clip);
    return copy_of(original, edit.name,
                   [&](Patch& patch) { update_clip(original, edit, appender, patch); });
  }
  ClipWriter writer(appender, 0);
  for (const ChannelEdit& channel : edit.channels) writer.add_channel(channel);
  return fmt::format(R"({{"name":{},"channels":{},"samplers":{}{}}})", json_quoted(edit.name),
                     json_array(writer.channels), json_array(writer.samplers),
                     edit.is_copy ? fmt::format(R"(,"extras":{})", copy_extras) : "");
}

}  // namespace

void write_data(const Document& document, const Edits& edits, BufferAppender& appender,
                Patch& patch) {
  for (const InstanceEdit& edit : edits.instances) {
    const Json attributes = instance_attributes(document, edit.node);
    const auto write = [&](std::string_view key, std::span<const float> values, std::size_t width) {
      if (values.empty()) return;
      patch.set(attributes, key, std::to_string(appender.add_accessor(values, width)));
    };
    write("TRANSLATION", edit.translations, 3);
    write("ROTATION", edit.rotations, 4);
  }
  std::vector<std::string> new_clips;
  for (const ClipEdit& edit : edits.clips) {
    if (edit.clip && !edit.is_copy) {
      update_clip(Clip(document, *edit.clip), edit, appender, patch);
    } else if (edit.replaces) {
      patch.replace(document.list("animations")[*edit.replaces],
                    new_clip(document, edit, appender));
    } else {
      new_clips.push_back(new_clip(document, edit, appender));
    }
  }
  patch.append(document.root(), "animations", document["animations"], new_clips);
}

}  // namespace gltfaim
