#include "core/paths.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "core/text.hpp"

namespace gltfaim {

fs::path folder_of(const fs::path& file) {
  return file.has_parent_path() ? file.parent_path() : ".";
}

fs::path real_path(const fs::path& path) {
  std::error_code error;
  fs::path real = fs::canonical(path, error);
  if (!error) return real;
  real = fs::absolute(path, error);
  // The first call shortens "missing/../link" as text, which may uncover a symlink.
  if (!error) real = fs::weakly_canonical(real, error);
  if (!error) real = fs::weakly_canonical(real, error);
  if (error) throw Error(path, "cannot resolve the path: " + error.message());
  return real.has_filename() ? real : real.parent_path();
}

bool is_within(const fs::path& path, const fs::path& folder) {
  return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first ==
         folder.end();
}

std::string extension_of(const fs::path& path) { return lower_case(path.extension().native()); }

}  // namespace gltfaim
