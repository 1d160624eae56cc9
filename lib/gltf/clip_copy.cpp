#include "gltf/clip_copy.hpp"

#include <algorithm>
#include <set>

#include <simdjson.h>

namespace gltfaim {
namespace {

constexpr std::string_view copy_mark = "gltfaim_copy";

std::string minified(std::string_view json) {
  std::string compact(json.size() + simdjson::SIMDJSON_PADDING, '\0');
  std::size_t size = 0;
  std::ignore = simdjson::minify(json.data(), json.size(), compact.data(), size);
  compact.resize(size);
  return compact;
}

/// Returns, for each channel that is not baked, a text that says what it animates with which keys.
std::multiset<std::string> unbaked_channels(const Clip& clip,
                                            FunctionRef<bool(const Channel&)> is_baked) {
  std::set<const char*> baked;
  for (const Channel& channel : clip.channels()) {
    if (is_baked(channel)) baked.insert(channel.json.raw().data());
  }
  std::multiset<std::string> found;
  for (const Json& channel : clip.json()["channels"].elements()) {
    if (baked.contains(channel.raw().data())) continue;
    const Json& sampler =
        clip.samplers()[channel.require("sampler").index(clip.samplers().size(), "sampler")];
    found.insert(minified(channel["target"].raw()) + minified(sampler.raw()));
  }
  return found;
}

}  // namespace

bool is_copy(const Clip& clip) {
  const Json extras = clip.json()["extras"];
  return extras.is_object() && extras[copy_mark];
}

bool is_current(const Clip& copy, const Clip& original,
                FunctionRef<bool(const Channel&)> is_baked) {
  const auto is_copied = [&](const Channel& channel) {
    return copy.find(channel.node, channel.property) != nullptr;
  };
  return std::ranges::all_of(original.channels(), is_copied) &&
         unbaked_channels(copy, is_baked) == unbaked_channels(original, is_baked);
}

std::string copy_of(const Clip& original, std::string_view name, FunctionRef<void(Patch&)> edit) {
  const Json& clip = original.json();
  Patch patch(clip.raw());
  edit(patch);
  patch.set(clip, "name", json_quoted(name));
  if (const Json extras = clip["extras"]; extras.is_object()) {
    patch.set(extras, copy_mark, "true");
  } else {
    patch.set(clip, "extras", std::string(copy_extras));
  }
  return minified(std::move(patch).result().to_string());
}

}  // namespace gltfaim
