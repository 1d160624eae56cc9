#pragma once

#include "rules/yaml.hpp"

namespace gltfaim {

/// libyaml reads most JSON, but not surrogate pairs, leading tabs, long keys or some characters.
/// This reads any valid JSON array or object into `arena`, and returns nothing for other text.
[[nodiscard]] std::optional<Yaml> parse_json_rules(const RuleText& source,
                                                   std::pmr::memory_resource& arena);

/// If a text starts as an array or an object and is not JSON, throws an `Error` that says why.
void refuse_bad_json(const RuleText& source);

}  // namespace gltfaim
