#include "core/blob.hpp"

#include <algorithm>
#include <cassert>

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>

#include "core/descriptor.hpp"
#include "core/error.hpp"

namespace gltfaim {
namespace {

[[noreturn]] void fail_reading(const std::string& path, const std::string& reason) {
  throw Error(path, "cannot read the file: " + reason);
}

std::string read_to_end(int file, const std::string& path, std::uint64_t most) {
  std::string text;
  std::string piece(64U << 10U, '\0');
  while (const ssize_t count = ::read(file, piece.data(), piece.size())) {
    if (count < 0 && errno != EINTR) fail_reading(path, system_reason());
    if (count < 0) continue;
    if (text.size() + static_cast<std::size_t>(count) > most) {
      fail_reading(path, fmt::format("it is over {} MiB", most >> 20U));
    }
    text.append(piece, 0, static_cast<std::size_t>(count));
  }
  return text;
}

}  // namespace

struct Blob::Store {
  Descriptor file;
  std::string path;
  std::string bytes;
};

Blob Blob::open(const std::filesystem::path& path) {
  // Without O_NONBLOCK, a named pipe would hang here before it could be refused.
  Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  struct stat status {};
  if (!file || ::fstat(file.get(), &status) != 0) fail_reading(path, system_reason());
  if (!S_ISREG(status.st_mode)) fail_reading(path, "it is not a regular file");
  Blob blob;
  blob.store_ = std::make_shared<const Store>(Store{std::move(file), path, {}});
  blob.size_ = static_cast<std::uint64_t>(status.st_size);
  return blob;
}

Blob Blob::own(std::string bytes) {
  auto store = std::make_shared<const Store>(Store{Descriptor(), {}, std::move(bytes)});
  Blob blob = borrow(store->bytes);
  blob.store_ = std::move(store);
  return blob;
}

Blob Blob::borrow(std::string_view bytes) {
  Blob blob;
  blob.memory_ = bytes.data();
  blob.size_ = bytes.size();
  return blob;
}

Blob Blob::slice(std::uint64_t offset, std::uint64_t size) const {
  assert(holds(offset, size));
  Blob part = *this;
  part.offset_ += offset;
  part.size_ = size;
  return part;
}

void Blob::read_into(char* destination) const {
  if (memory_ != nullptr) {
    std::copy_n(memory_ + offset_, size_, destination);
    return;
  }
  for (std::uint64_t done = 0; done < size_;) {
    const ssize_t count = ::pread(store_->file.get(), destination + done, size_ - done,
                                  static_cast<off_t>(offset_ + done));
    if (count == 0) fail_reading(store_->path, "it shrank while it was being read");
    if (count < 0 && errno != EINTR) fail_reading(store_->path, system_reason());
    if (count > 0) done += static_cast<std::uint64_t>(count);
  }
}

std::string Blob::read() const {
  std::string bytes(size_, '\0');
  read_into(bytes.data());
  return bytes;
}

Content Blob::content() const {
  return {size_, [blob = *this](Sink sink) {
            std::string piece;
            for (std::uint64_t done = 0; done < blob.size(); done += piece.size()) {
              piece.resize(std::min(piece_bytes, blob.size() - done));
              blob.slice(done, piece.size()).read_into(piece.data());
              sink(piece);
            }
          }};
}

std::string read_text(const std::filesystem::path& path, std::uint64_t most) {
  const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!file) fail_reading(path, system_reason());
  return read_to_end(file.get(), path, most);
}

std::string read_standard_input(std::uint64_t most) { return read_to_end(STDIN_FILENO, "-", most); }

}  // namespace gltfaim
