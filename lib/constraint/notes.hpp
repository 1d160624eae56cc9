#pragma once

#include <string>
#include <vector>

namespace gltfaim {

/// One line of `--explain`, such as "forward" and "-z, the way that a camera or a light faces".
/// `scene/axes.hpp` spells axes, points and angles for it.
struct Note {
  std::string topic;
  std::string text;
};

using Notes = std::vector<Note>;

}  // namespace gltfaim
