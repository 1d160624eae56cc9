#pragma once

#include "rules/rule.hpp"

/// The values of keys that take more than one form. Each reader throws a located `Error`.
namespace gltfaim {

[[nodiscard]] Mode read_mode(const Yaml& value);
[[nodiscard]] Target read_target(const Yaml& value);
[[nodiscard]] Point read_point(const Yaml& value);
[[nodiscard]] Limit read_limit(const Yaml& value);
[[nodiscard]] std::optional<Quat> read_rest(const Yaml& value);
[[nodiscard]] Bake read_bake(const Yaml& value);
[[nodiscard]] Aiming::WorldUp read_world_up(const Yaml& value);
[[nodiscard]] Aiming::Hinge read_hinge(const Yaml& value);
void read_eye(const Yaml& value, Aiming& aiming);
[[nodiscard]] Normal read_normal(const Yaml& value, bool is_of_target);

}  // namespace gltfaim
