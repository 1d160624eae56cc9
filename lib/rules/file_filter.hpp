#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace gltfaim {

/// The value of `files`, which says what scenes a rule is for. Each glob is matched against the end
/// of a scene's absolute path, so the answer does not depend on the folder that a run starts in.
struct FileFilter {
  std::vector<std::string> included{};  ///< An empty list includes every scene.
  std::vector<std::string> excluded{};

  [[nodiscard]] bool takes_all() const { return included.empty() && excluded.empty(); }
  [[nodiscard]] bool matches(const std::filesystem::path& scene) const;

  auto operator<=>(const FileFilter&) const = default;
};

}  // namespace gltfaim
