#pragma once

#include <string>

/// These are written from the tables of usage.hpp when the project is built.
namespace gltfaim::tool {

[[nodiscard]] std::string man_page();
[[nodiscard]] std::string bash_completion();

}  // namespace gltfaim::tool
