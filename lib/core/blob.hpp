#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

#include "core/content.hpp"

namespace gltfaim {

/// A range of bytes in a file or in memory, cheap to copy and read on demand.
/// Files are not mapped, so one that shrinks meanwhile gives an `Error` and not a crash.
class Blob {
 public:
  Blob() = default;
  [[nodiscard]] static Blob open(const std::filesystem::path& path);
  [[nodiscard]] static Blob own(std::string bytes);
  /// The bytes must outlive the blob and its slices.
  [[nodiscard]] static Blob borrow(std::string_view bytes);

  [[nodiscard]] std::uint64_t size() const { return size_; }
  [[nodiscard]] bool holds(std::uint64_t offset, std::uint64_t size) const {
    return offset <= size_ && size <= size_ - offset;
  }
  /// The blob must hold the range.
  [[nodiscard]] Blob slice(std::uint64_t offset, std::uint64_t size) const;
  [[nodiscard]] Blob from(std::uint64_t offset) const { return slice(offset, size_ - offset); }

  void read_into(char* destination) const;
  [[nodiscard]] std::string read() const;
  /// Gives the bytes in small pieces, in constant memory.
  [[nodiscard]] Content content() const;

 private:
  struct Store;

  std::shared_ptr<const Store> store_;
  const char* memory_ = nullptr;
  std::uint64_t offset_ = 0;
  std::uint64_t size_ = 0;
};

/// These read all of a file or a pipe. More than `most` bytes is an `Error`.
[[nodiscard]] std::string read_text(const std::filesystem::path& path, std::uint64_t most);
[[nodiscard]] std::string read_standard_input(std::uint64_t most);

}  // namespace gltfaim
