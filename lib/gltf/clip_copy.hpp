#pragma once

#include "core/function_ref.hpp"
#include "gltf/clips.hpp"
#include "gltf/patch.hpp"

/// A copy of a clip shares the keys of its original, and has a mark in its extras.
namespace gltfaim {

/// These are the extras of a copy whose original has none.
inline constexpr std::string_view copy_extras = R"({"gltfaim_copy":true})";

[[nodiscard]] bool is_copy(const Clip& clip);

/// Says whether `copy` has the channels of `original`, with the same keys, apart from the baked
/// ones.
[[nodiscard]] bool is_current(const Clip& copy, const Clip& original,
                              FunctionRef<bool(const Channel&)> is_baked);

/// Returns the JSON of a copy, without white space. `edit` may patch the original's text on the
/// way.
[[nodiscard]] std::string copy_of(const Clip& original, std::string_view name,
                                  FunctionRef<void(Patch&)> edit);

}  // namespace gltfaim
