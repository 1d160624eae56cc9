#pragma once

#include "arguments.hpp"

namespace gltfaim::tool {

/// Turns the paths of a command line into the library's inputs, and holds what "-" reads.
class Inputs {
 public:
  explicit Inputs(const Arguments& arguments) : arguments_(arguments) {}

  /// Returns the scenes and folders that are named outright or in `--files-from`. They last as
  /// long as this object.
  [[nodiscard]] std::vector<InputFile> scenes();
  [[nodiscard]] Rules rules();

 private:
  [[nodiscard]] std::vector<InputFile> inputs_for(const std::vector<fs::path>& paths,
                                                  std::uint64_t most_piped_bytes);

  const Arguments& arguments_;
  std::string piped_;
};

}  // namespace gltfaim::tool
