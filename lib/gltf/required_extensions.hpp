#pragma once

#include <string>
#include <vector>

#include "gltf/document.hpp"

namespace gltfaim {

/// Lists the extensions that a scene requires, and that may store data in a way that we cannot
/// read.
[[nodiscard]] std::vector<std::string> unknown_required_extensions(const Document& document);

/// Refuses to read `owner`, whose data depends on these extensions.
[[noreturn]] void fail_on_extensions(const Json& owner, std::span<const std::string> names);

}  // namespace gltfaim
