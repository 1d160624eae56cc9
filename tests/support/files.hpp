#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>

namespace gltfaim::test {

namespace fs = std::filesystem;

/// A new, empty folder that is removed with everything in it.
class TempDir {
 public:
  TempDir();
  ~TempDir();
  TempDir(const TempDir&) = delete;
  TempDir& operator=(const TempDir&) = delete;

  [[nodiscard]] const fs::path& path() const { return path_; }
  [[nodiscard]] fs::path operator/(const fs::path& relative) const { return path_ / relative; }

 private:
  fs::path path_;
};

/// Throws if the file cannot be read.
[[nodiscard]] std::string read_file(const fs::path& path);

/// Creates missing folders on the way.
void write_file(const fs::path& path, std::string_view bytes);

/// A hash of every file below `folder`, by relative path. Empty if there is no such folder.
[[nodiscard]] std::map<std::string, std::size_t> snapshot(const fs::path& folder);

}  // namespace gltfaim::test
