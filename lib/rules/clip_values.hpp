#pragma once

#include "rules/rule.hpp"
#include "rules/values.hpp"

/// These functions read the values that choose clips or depend on time. Each throws a located
/// `Error`.
namespace gltfaim {

/// In `into`, this stands for the name of the clip that is copied.
inline constexpr std::string_view clip_placeholder = "${clip}";

[[nodiscard]] Bake read_bake(const Yaml& value);
[[nodiscard]] Bake::Name read_into(const Yaml& value);
/// Reads a map from times to weights. The x of the track joins them by smoothstep.
[[nodiscard]] Track read_weight_over_time(const Yaml& value);
/// Returns nothing if the target is of another form than `{travel: W}`.
[[nodiscard]] std::optional<Target> read_travel(const Yaml& value);

}  // namespace gltfaim
