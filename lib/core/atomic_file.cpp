#include "core/atomic_file.hpp"

#include <optional>
#include <random>
#include <tuple>

#include <fcntl.h>
#include <fmt/core.h>
#include <linux/limits.h>
#include <sys/stat.h>
#include <sys/xattr.h>

#include "core/blob.hpp"
#include "core/descriptor.hpp"
#include "core/error.hpp"
#include "core/interrupts.hpp"
#include "core/paths.hpp"

namespace gltfaim {
namespace {

/// A file on its way to `destination`. Where the file system allows, it has no name until it is
/// complete, so that even a kill leaves nothing behind.
class TempFile {
 public:
  explicit TempFile(const fs::path& destination) : destination_(destination) {
    const fs::path folder = folder_of(destination);
    const auto open_unnamed = [&] {
      return Descriptor(::open(folder.c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666));
    };
    file_ = open_unnamed();
    if (!file_ && errno == ENOENT) {
      std::error_code reported_by_open;
      fs::create_directories(folder, reported_by_open);
      file_ = open_unnamed();
    }
    static const bool can_name_later = ::access("/proc/self/fd", F_OK) == 0;
    if (!file_ || !can_name_later) {
      choose_name();
      file_ = Descriptor(::open(name_.c_str(), O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, 0666));
    }
    check(static_cast<bool>(file_));
  }
  TempFile(const TempFile&) = delete;
  TempFile& operator=(const TempFile&) = delete;
  ~TempFile() {
    if (!name_.empty()) ::unlink(name_.c_str());
  }

  /// Claiming the space at once is quicker than a page at a time. If it fails, so may `write`.
  void reserve(std::uint64_t size) {
    std::ignore = ::fallocate(file_.get(), FALLOC_FL_KEEP_SIZE, 0, static_cast<off_t>(size));
  }

  void write(std::string_view bytes) {
    while (!bytes.empty()) {
      const ssize_t count = ::write(file_.get(), bytes.data(), bytes.size());
      check(count >= 0 || errno == EINTR);
      if (count > 0) bytes.remove_prefix(static_cast<std::size_t>(count));
    }
  }

  void inherit(const struct stat& old) {
    std::ignore = ::fchown(file_.get(), old.st_uid, old.st_gid);  // Only root may; that is fine.
    inherit_acl();
    std::ignore = ::fchmod(file_.get(), old.st_mode & 07777U);
  }

  void sync() { check(::fsync(file_.get()) == 0); }

  /// Returns false if the destination exists.
  bool create() {
    if (link_to(destination_)) return true;
    if (errno == EEXIST) return false;
    check(!name_.empty());  // A named file can still be moved where there are no hard links.
    replace();
    return true;
  }

  void replace() {
    if (name_.empty()) {
      choose_name();
      check(link_unnamed_to(name_));
    }
    check(::rename(name_.c_str(), destination_.c_str()) == 0);
  }

 private:
  /// Gives the file the POSIX ACL of the one that it replaces, in place of its folder's default.
  void inherit_acl() {
    constexpr const char* attribute = "system.posix_acl_access";
    std::string acl(XATTR_SIZE_MAX, '\0');
    const ssize_t size = ::getxattr(destination_.c_str(), attribute, acl.data(), acl.size());
    if (size < 0) {
      std::ignore = ::fremovexattr(file_.get(), attribute);
    } else {
      // Without the ACL, the mode's group bits would hand its mask to the whole group.
      check(::fsetxattr(file_.get(), attribute, acl.data(), static_cast<std::size_t>(size), 0) ==
            0);
    }
  }

  void choose_name() {
    std::random_device random;
    guard_.emplace();
    name_ = folder_of(destination_) / fmt::format(".gltfaim-{:08x}{:08x}", random(), random());
  }

  bool link_unnamed_to(const fs::path& path) {
    const std::string self = fmt::format("/proc/self/fd/{}", file_.get());
    return ::linkat(AT_FDCWD, self.c_str(), AT_FDCWD, path.c_str(), AT_SYMLINK_FOLLOW) == 0;
  }

  bool link_to(const fs::path& path) {
    if (name_.empty()) return link_unnamed_to(path);
    sync();  // Network file systems report a full disk only now.
    return ::link(name_.c_str(), path.c_str()) == 0;
  }

  void check(bool succeeded) const {
    if (!succeeded) throw Error(destination_, "cannot write the file: " + system_reason());
  }

  const fs::path& destination_;
  std::optional<InterruptGuard> guard_;
  fs::path name_;
  Descriptor file_;
};

}  // namespace

bool file_holds(const fs::path& path, const Content& content) {
  std::error_code unreadable;
  if (fs::file_size(path, unreadable) != content.size || ::access(path.c_str(), R_OK) != 0) {
    return false;
  }
  struct Difference {};
  Blob rest = Blob::open(path);
  try {
    content.emit_gathered([&](std::string_view piece) {
      if (!rest.holds(0, piece.size()) || rest.slice(0, piece.size()).read() != piece) {
        throw Difference{};
      }
      rest = rest.from(piece.size());
    });
  } catch (const Difference&) {
    return false;
  }
  return rest.size() == 0;
}

bool write_file(const fs::path& path, const Content& content, Existing existing) {
  struct stat old {};
  const bool exists = ::stat(path.c_str(), &old) == 0;
  if (exists) {
    if (file_holds(path, content)) return true;
    if (existing == Existing::keep) return false;
    if (!S_ISREG(old.st_mode)) throw Error(path, "cannot write here: it is not a regular file");
  }
  TempFile temporary(path);
  if (exists) temporary.inherit(old);
  // A replacement reserves none, as ext4 flushes it before the rename only if it has no space yet.
  if (!exists && content.size > piece_bytes) temporary.reserve(content.size);
  content.emit_gathered([&](std::string_view piece) { temporary.write(piece); });
  if (existing == Existing::replace_synced) temporary.sync();
  if (temporary.create()) return true;
  if (existing == Existing::keep) return file_holds(path, content);
  temporary.replace();
  return true;
}

}  // namespace gltfaim
