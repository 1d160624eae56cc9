#include <fcntl.h>
#include <sys/stat.h>

#include "core/linux/descriptor.hpp"
#include "core/os.hpp"

namespace gltfaim::os {
namespace {

Status status_from(const struct stat& found) {
  const FileKind kind = S_ISREG(found.st_mode)   ? FileKind::regular
                        : S_ISDIR(found.st_mode) ? FileKind::folder
                        : S_ISLNK(found.st_mode) ? FileKind::symlink
                                                 : FileKind::other;
  return {kind, static_cast<std::uint64_t>(found.st_size), found.st_dev, found.st_ino};
}

/// These questions cost no system call, as the folder's listing has answered them.
FileKind kind_of_entry(const fs::directory_entry& entry) {
  std::error_code vanished;
  if (entry.is_symlink(vanished)) return FileKind::symlink;
  if (entry.is_directory(vanished)) return FileKind::folder;
  return entry.is_regular_file(vanished) ? FileKind::regular : FileKind::other;
}

}  // namespace

fs::path path_from(std::string_view text) { return text; }

bool is_absolute(const fs::path& path) { return path.is_absolute(); }

fs::path working_folder() { return fs::current_path(); }

fs::path real_path(const fs::path& path) {
  std::error_code missing;
  fs::path real = fs::canonical(path, missing);
  if (!missing) return real;
  // The first call shortens "missing/../link" as text, which may uncover a symlink.
  real = fs::weakly_canonical(fs::weakly_canonical(fs::absolute(path)));
  return real.has_filename() ? real : real.parent_path();
}

Status status(const fs::path& path) {
  struct stat found {};
  return ::stat(path.c_str(), &found) == 0 ? status_from(found)
                                           : Status{.is_forbidden = errno == EACCES};
}

Status own_status(const fs::path& path) {
  struct stat found {};
  return ::lstat(path.c_str(), &found) == 0 ? status_from(found)
                                            : Status{.is_forbidden = errno == EACCES};
}

std::vector<FolderEntry> list_folder(const fs::path& folder) {
  std::vector<FolderEntry> entries;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    entries.push_back({entry.path().filename(), kind_of_entry(entry)});
  }
  return entries;
}

Reader::Reader(const fs::path& path, Wait wait)
    : handle_(::open(path.c_str(), O_RDONLY | O_CLOEXEC | (wait == Wait::yes ? 0 : O_NONBLOCK))) {
  require(handle_ >= 0);
}

Reader Reader::standard_input() {
  const int handle = ::fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0);
  require(handle >= 0);
  return Reader(handle);
}

Reader::~Reader() { ::close(handle_); }

Status Reader::status() const {
  struct stat found {};
  require(::fstat(handle_, &found) == 0);
  return status_from(found);
}

std::size_t Reader::read(std::span<char> into, std::optional<std::uint64_t> offset) const {
  for (;;) {
    const ssize_t count =
        offset ? ::pread(handle_, into.data(), into.size(), static_cast<off_t>(*offset))
               : ::read(handle_, into.data(), into.size());
    if (count >= 0) return static_cast<std::size_t>(count);
    require(errno == EINTR);
  }
}

void append(const fs::path& path, std::string_view bytes) {
  const Descriptor file(::open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC));
  require(static_cast<bool>(file));
  file.write(bytes);
}

}  // namespace gltfaim::os
