#include "gltf/required_extensions.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "core/text.hpp"

namespace gltfaim {
namespace {

/// We decode each extension whose name starts so, or it has no bearing on accessors.
constexpr std::array<std::string_view, 15> understood_prefixes{"EXT_lights_",
                                                               "EXT_mesh_gpu_instancing",
                                                               "EXT_meshopt_compression",
                                                               "EXT_texture_",
                                                               "KHR_animation_pointer",
                                                               "KHR_draco_mesh_compression",
                                                               "KHR_interactivity",
                                                               "KHR_lights_",
                                                               "KHR_materials_",
                                                               "KHR_mesh_quantization",
                                                               "KHR_meshopt_compression",
                                                               "KHR_node_",
                                                               "KHR_texture_",
                                                               "MSFT_lod",
                                                               "MSFT_texture_"};

}  // namespace

std::vector<std::string> unknown_required_extensions(const Document& document) {
  std::vector<std::string> unknown;
  for (const Json& json : document.list("extensionsRequired")) {
    if (!json.is_string()) continue;
    std::string name = json.string();
    const auto starts_it = [&](std::string_view prefix) { return name.starts_with(prefix); };
    if (std::ranges::none_of(understood_prefixes, starts_it)) unknown.push_back(std::move(name));
  }
  std::ranges::sort(unknown);
  return unknown;
}

void fail_on_extensions(const Json& owner, std::span<const std::string> names) {
  owner.fail(fmt::format("this data needs the required extension {}, which gltfaim cannot read",
                         listed(
                             names.size(), [&](std::size_t i) { return names[i]; }, "or")),
             "apply the rules before that extension is added");
}

}  // namespace gltfaim
