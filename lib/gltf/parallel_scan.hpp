#pragma once

#include "gltf/scan.hpp"

namespace gltfaim {

/// Finds what `scan_text` does, but reads a long list of nodes in pieces, on all cores. It returns
/// nothing for a text that has no such list, or that has a fault.
[[nodiscard]] std::optional<Scan> scan_in_parallel(const JsonText& source);

}  // namespace gltfaim
