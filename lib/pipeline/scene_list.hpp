#pragma once

#include <span>
#include <vector>

#include "core/blob.hpp"
#include "core/paths.hpp"
#include "gltfaim/batch.hpp"

namespace gltfaim {

/// Returns the scenes in `paths`, which are files or folders to search, each once and sorted by
/// path. It is an `Error` if two would share an output, or an output would replace an input.
[[nodiscard]] std::vector<SceneFile> list_scenes(std::span<const fs::path> paths,
                                                 const Destination& destination);
/// This also takes a single scene that is in memory.
[[nodiscard]] std::vector<SceneFile> list_scenes(std::span<const InputFile> inputs,
                                                 const Destination& destination);

[[nodiscard]] inline Blob open_input(const InputFile& input) {
  return input.bytes ? Blob::borrow(*input.bytes) : Blob::open(input.path);
}

}  // namespace gltfaim
