#include <random>
#include <tuple>

#include <fcntl.h>
#include <fmt/format.h>
#include <linux/limits.h>
#include <sys/stat.h>
#include <sys/xattr.h>

#include "core/linux/descriptor.hpp"
#include "core/linux/interrupts.hpp"
#include "core/os.hpp"
#include "core/paths.hpp"

namespace gltfaim::os {

/// Where the file system allows, the file has no name until it is complete, so that even a kill
/// leaves nothing behind.
struct TempFile::State {
  fs::path destination;
  std::optional<InterruptGuard> guard{};
  fs::path name{};
  Descriptor file{};

  void choose_name() {
    std::random_device random;
    guard.emplace();
    name = folder_of(destination) / fmt::format(".gltfaim-{:08x}{:08x}", random(), random());
  }

  [[nodiscard]] bool link_unnamed_to(const fs::path& path) const {
    const std::string self = fmt::format("/proc/self/fd/{}", file.get());
    return ::linkat(AT_FDCWD, self.c_str(), AT_FDCWD, path.c_str(), AT_SYMLINK_FOLLOW) == 0;
  }

  /// Gives the file the POSIX ACL of the one that it replaces, in place of its folder's default.
  void inherit_acl() const {
    constexpr const char* attribute = "system.posix_acl_access";
    std::string acl(XATTR_SIZE_MAX, '\0');
    const ssize_t size = ::getxattr(destination.c_str(), attribute, acl.data(), acl.size());
    if (size < 0) {
      std::ignore = ::fremovexattr(file.get(), attribute);
      return;
    }
    // Without the ACL, the mode's group bits would hand its mask to the whole group.
    acl.resize(static_cast<std::size_t>(size));
    require(::fsetxattr(file.get(), attribute, acl.data(), acl.size(), 0) == 0);
  }
};

TempFile::TempFile(const fs::path& destination) : state_(new State{destination}) {
  const fs::path folder = folder_of(destination);
  const auto open_unnamed = [&] {
    return Descriptor(::open(folder.c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666));
  };
  Descriptor& file = state_->file;
  file = open_unnamed();
  if (!file && errno == ENOENT) {
    std::error_code reported_by_open;
    fs::create_directories(folder, reported_by_open);
    file = open_unnamed();
  }
  static const bool can_name_later = ::access("/proc/self/fd", F_OK) == 0;
  if (!file || !can_name_later) {
    state_->choose_name();
    file = Descriptor(::open(state_->name.c_str(), O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, 0666));
  }
  require(static_cast<bool>(file));
}

TempFile::~TempFile() {
  if (!state_->name.empty()) ::unlink(state_->name.c_str());
}

void TempFile::inherit() {
  struct stat old {};
  if (::stat(state_->destination.c_str(), &old) != 0) return;
  const int file = state_->file.get();
  std::ignore = ::fchown(file, old.st_uid, old.st_gid);  // Only root may; that is fine.
  state_->inherit_acl();
  std::ignore = ::fchmod(file, old.st_mode & 07777U);
}

void TempFile::reserve(std::uint64_t size) {
  std::ignore = ::fallocate(state_->file.get(), FALLOC_FL_KEEP_SIZE, 0, static_cast<off_t>(size));
}

void TempFile::write(std::string_view bytes) { state_->file.write(bytes); }

void TempFile::sync() { require(::fsync(state_->file.get()) == 0); }

bool TempFile::create() {
  const bool has_name = !state_->name.empty();
  if (has_name) sync();  // Network file systems report a full disk only now.
  const bool is_linked = has_name ? ::link(state_->name.c_str(), state_->destination.c_str()) == 0
                                  : state_->link_unnamed_to(state_->destination);
  if (is_linked) return true;
  if (errno == EEXIST) return false;
  require(has_name);  // A named file can still be moved where there are no hard links.
  replace();
  return true;
}

void TempFile::replace() {
  if (state_->name.empty()) {
    state_->choose_name();
    require(state_->link_unnamed_to(state_->name));
  }
  require(::rename(state_->name.c_str(), state_->destination.c_str()) == 0);
}

}  // namespace gltfaim::os
