#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace gltfaim {
namespace fs = std::filesystem;
}

/// All that gltfaim asks of an operating system, apart from the threads of `parallel.hpp` and C's
/// standard streams. `core/linux` answers with system calls, and the npm package with JavaScript.
/// A refusal is a `std::system_error`.
///
/// A path is text with "/" between its steps. On Windows its first step may be a drive or a share,
/// which only these functions know for a root.
namespace gltfaim::os {

/// Reads a path as the system's users spell it.
[[nodiscard]] fs::path path_from(std::string_view text);
[[nodiscard]] bool is_absolute(const fs::path& path);
/// Returns a real path.
[[nodiscard]] fs::path working_folder();
/// Makes the path absolute and follows every symlink. Its end need not exist.
[[nodiscard]] fs::path real_path(const fs::path& path);

enum class FileKind { missing, regular, folder, symlink, other };

struct Status {
  FileKind kind = FileKind::missing;
  std::uint64_t size = 0;
  std::uint64_t device = 0;
  std::uint64_t inode = 0;
  bool is_forbidden = false;  ///< It counts as missing only for lack of permission.
};

/// What cannot be looked at counts as missing.
[[nodiscard]] Status status(const fs::path& path);
/// Describes a symlink, and not what it leads to.
[[nodiscard]] Status own_status(const fs::path& path);

struct FolderEntry {
  std::string name;
  FileKind kind;  ///< Symlinks are not followed.
};

[[nodiscard]] std::vector<FolderEntry> list_folder(const fs::path& folder);

/// A file, a pipe or a device that is open for reading.
class Reader {
 public:
  /// Whether opening a named pipe waits for its writer.
  enum class Wait { no, yes };

  Reader(const fs::path& path, Wait wait);
  [[nodiscard]] static Reader standard_input();
  Reader(const Reader&) = delete;
  Reader& operator=(const Reader&) = delete;
  ~Reader();

  [[nodiscard]] Status status() const;
  /// Reads from `offset`, or else from where the last read ended. It returns 0 only at the end.
  [[nodiscard]] std::size_t read(std::span<char> into, std::optional<std::uint64_t> offset) const;

 private:
  explicit Reader(int handle) : handle_(handle) {}

  int handle_;
};

/// A file on its way to `destination`, whose folders are made. Unless it arrives there, nothing is
/// left of it, even after an interrupt.
class TempFile {
 public:
  explicit TempFile(const fs::path& destination);
  TempFile(const TempFile&) = delete;
  TempFile& operator=(const TempFile&) = delete;
  ~TempFile();

  /// Takes the owner and the permissions of the file that is at the destination.
  void inherit();
  /// Tells how much will be written. It is only advice.
  void reserve(std::uint64_t size);
  void write(std::string_view bytes);
  void sync();

  /// Puts the file in its place, or returns false if that is taken.
  [[nodiscard]] bool create();
  void replace();

 private:
  struct State;

  std::unique_ptr<State> state_;
};

/// Writes to a pipe or a device.
void append(const fs::path& path, std::string_view bytes);

}  // namespace gltfaim::os
