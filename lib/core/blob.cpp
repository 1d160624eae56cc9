#include "core/blob.hpp"

#include <algorithm>
#include <array>
#include <cassert>
#include <system_error>

#include <fmt/format.h>

#include "core/error.hpp"
#include "core/narrow.hpp"
#include "core/os.hpp"

namespace gltfaim {
namespace {

[[noreturn]] void fail_reading(const std::string& path, const std::string& reason) {
  throw Error(path, "cannot read the file: " + reason);
}

/// Runs `work`, and turns a refusal by the system into an `Error` about `path`.
template <class Work>
auto reading(const std::string& path, const Work& work) {
  try {
    return work();
  } catch (const std::system_error& refusal) {
    fail_reading(path, refusal.code().message());
  }
}

std::string read_to_end(const os::Reader& file, const std::string& path, std::uint64_t most) {
  std::string text;
  std::array<char, 16U << 10U> piece{};
  while (const std::size_t count = file.read(piece, std::nullopt)) {
    if (text.size() + count > most) {
      fail_reading(path, fmt::format("it is over {} MiB", most >> 20U));
    }
    text.append(piece.data(), count);
  }
  return text;
}

}  // namespace

struct Blob::Store {
  std::optional<os::Reader> file;
  std::string path;
  std::string bytes;
};

Blob Blob::open(const fs::path& path) {
  return reading(path.native(), [&] {
    auto store = std::make_shared<Store>();
    store->path = path;
    // A named pipe must not hang here before it can be refused.
    const os::Status status = store->file.emplace(path, os::Reader::Wait::no).status();
    if (status.kind != os::FileKind::regular) fail_reading(path, "it is not a regular file");
    Blob blob;
    blob.store_ = std::move(store);
    blob.size_ = status.size;
    return blob;
  });
}

Blob Blob::own(std::string bytes) {
  auto store = std::make_shared<Store>();
  store->bytes = std::move(bytes);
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
  const std::span<char> whole(destination, size_in_memory(size_));
  for (std::size_t done = 0; done < whole.size();) {
    const std::size_t count = reading(
        store_->path, [&] { return store_->file->read(whole.subspan(done), offset_ + done); });
    if (count == 0) fail_reading(store_->path, "it shrank while it was being read");
    done += count;
  }
}

std::string Blob::read() const {
  std::string bytes(size_in_memory(size_), '\0');
  read_into(bytes.data());
  return bytes;
}

Content Blob::content() const {
  return {size_, [blob = *this](Sink sink) {
            std::string piece;
            for (std::uint64_t done = 0; done < blob.size(); done += piece.size()) {
              piece.resize(size_in_memory(std::min(piece_bytes, blob.size() - done)));
              blob.slice(done, piece.size()).read_into(piece.data());
              sink(piece);
            }
          }};
}

std::string read_text(const fs::path& path, std::uint64_t most) {
  return reading(path.native(),
                 [&] { return read_to_end(os::Reader(path, os::Reader::Wait::yes), path, most); });
}

std::string read_standard_input(std::uint64_t most) {
  return reading("-", [&] { return read_to_end(os::Reader::standard_input(), "-", most); });
}

}  // namespace gltfaim
