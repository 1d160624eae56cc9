#pragma once

#include <span>
#include <vector>

#include "core/paths.hpp"

namespace gltfaim {

struct SceneFile {
  fs::path input;
  fs::path output{};  ///< Empty if none is written; the input, for `--in-place`.
};

/// Where the scenes of a run go. With none of these, nothing is written.
struct Destination {
  fs::path file{};
  fs::path folder{};
  bool in_place = false;
};

/// The scenes in `paths`, which are files or folders to search, each once and sorted by path.
/// It is an `Error` if two would share an output, or an output would replace an input.
[[nodiscard]] std::vector<SceneFile> list_scenes(std::span<const fs::path> paths,
                                                 const Destination& destination);

/// The paths in a text file, one to a line; "-" is standard input.
[[nodiscard]] std::vector<fs::path> read_path_list(const fs::path& file);

}  // namespace gltfaim
