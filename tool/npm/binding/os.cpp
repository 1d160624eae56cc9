#include "core/os.hpp"

#include <cerrno>

#include "core/text.hpp"
#include "host.hpp"

namespace gltfaim::os {
namespace {

using host::checked;
using host::text_of;

Status status_from(const host::Status& found) {
  return {static_cast<FileKind>(found.kind), found.size, found.device, found.inode};
}

Status look_at_file(const fs::path& path, bool follows) {
  host::Status found{};
  const int result = host::status(path.c_str(), follows, &found);
  return result < 0 ? Status{.is_forbidden = result == -EACCES} : status_from(found);
}

}  // namespace

fs::path path_from(std::string_view text) {
  return text_of(host::path_from(std::string(text).c_str()));
}

bool is_absolute(const fs::path& path) { return host::is_absolute(path.c_str()) == 1; }

fs::path working_folder() { return real_path("."); }

fs::path real_path(const fs::path& path) { return text_of(host::real_path(path.c_str())); }

Status status(const fs::path& path) { return look_at_file(path, true); }

Status own_status(const fs::path& path) { return look_at_file(path, false); }

std::vector<FolderEntry> list_folder(const fs::path& folder) {
  const std::string listing = text_of(host::list_folder(folder.c_str()));
  std::vector<FolderEntry> entries;
  for (const std::string_view entry : split(listing, '/')) {
    if (entry.empty()) continue;
    entries.push_back({std::string(entry.substr(1)), static_cast<FileKind>(entry[0] - '0')});
  }
  return entries;
}

Reader::Reader(const fs::path& path, Wait wait)
    : handle_(checked(host::open(path.c_str(), wait == Wait::yes))) {}

Reader Reader::standard_input() { return Reader(checked(host::open_standard_input())); }

Reader::~Reader() { host::close(handle_); }

Status Reader::status() const {
  host::Status found{};
  checked(host::reader_status(handle_, &found));
  return status_from(found);
}

std::size_t Reader::read(std::span<char> into, std::optional<std::uint64_t> offset) const {
  const double from = offset ? static_cast<double>(*offset) : -1;
  return static_cast<std::size_t>(checked(host::read(handle_, into.data(), into.size(), from)));
}

struct TempFile::State {
  int handle = -1;
};

TempFile::TempFile(const fs::path& destination) : state_(std::make_unique<State>()) {
  state_->handle = checked(host::open_temp_file(destination.c_str()));
}

TempFile::~TempFile() { host::close(state_->handle); }

void TempFile::inherit() { checked(host::inherit(state_->handle)); }

void TempFile::reserve(std::uint64_t /*size*/) {}

void TempFile::write(std::string_view bytes) {
  checked(host::write(state_->handle, bytes.data(), bytes.size()));
}

void TempFile::sync() { checked(host::sync(state_->handle)); }

bool TempFile::create() { return checked(host::create(state_->handle)) == 1; }

void TempFile::replace() { checked(host::replace(state_->handle)); }

void append(const fs::path& path, std::string_view bytes) {
  checked(host::append(path.c_str(), bytes.data(), bytes.size()));
}

}  // namespace gltfaim::os
