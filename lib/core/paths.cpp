#include "core/paths.hpp"

#include <algorithm>
#include <system_error>

#include "core/error.hpp"
#include "core/text.hpp"

namespace gltfaim {

bool file_exists(const fs::path& path) { return os::status(path).kind != os::FileKind::missing; }

bool is_folder(const fs::path& path) { return os::status(path).kind == os::FileKind::folder; }

bool same_file(const fs::path& a, const fs::path& b) {
  const os::Status first = os::status(a);
  if (first.kind != os::FileKind::regular && first.kind != os::FileKind::folder) return false;
  const os::Status second = os::status(b);
  if (second.kind != first.kind || second.device != first.device) return false;
  // Some network drives number no file.
  return first.inode == 0 ? real_path(a) == real_path(b) : first.inode == second.inode;
}

std::vector<fs::path> names_in(const fs::path& folder) {
  try {
    std::vector<fs::path> names;
    for (const os::FolderEntry& entry : os::list_folder(folder)) names.emplace_back(entry.name);
    return names;
  } catch (const std::system_error&) {
    return {};
  }
}

fs::path path_from_folder(const fs::path& folder, const fs::path& path) {
  return os::is_absolute(path) ? path : folder / path;
}

fs::path absolute_path(const fs::path& path) {
  return (os::is_absolute(path) ? path : os::working_folder() / path).lexically_normal();
}

fs::path folder_of(const fs::path& file) {
  return file.has_parent_path() ? file.parent_path() : ".";
}

fs::path real_path(const fs::path& path) {
  try {
    return os::real_path(path);
  } catch (const std::system_error& refusal) {
    throw Error(path, "cannot resolve the path: " + refusal.code().message());
  }
}

bool is_within(const fs::path& path, const fs::path& folder) {
  return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first ==
         folder.end();
}

std::string extension_of(const fs::path& path) { return lower_case(path.extension().native()); }

}  // namespace gltfaim
