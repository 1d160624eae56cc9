#include "core/atomic_file.hpp"

#include <system_error>

#include "core/blob.hpp"
#include "core/error.hpp"
#include "core/os.hpp"

namespace gltfaim {
namespace {

bool blob_holds(Blob rest, const Content& content) {
  struct Difference {};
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

bool write_new(const fs::path& path, const Content& content, Existing existing, bool exists) {
  os::TempFile temporary(path);
  if (exists) temporary.inherit();
  // A replacement reserves none, as ext4 flushes it before the rename only if it has no space yet.
  if (!exists && content.size > piece_bytes) temporary.reserve(content.size);
  content.emit_gathered([&](std::string_view piece) { temporary.write(piece); });
  if (existing == Existing::replace_synced) temporary.sync();
  if (temporary.create()) return true;
  if (existing == Existing::keep) return file_holds(path, content);
  temporary.replace();
  return true;
}

}  // namespace

bool file_holds(const fs::path& path, const Content& content) {
  const os::Status found = os::status(path);
  if (found.kind != os::FileKind::regular || found.size != content.size) return false;
  Blob file;
  try {
    file = Blob::open(path);
  } catch (const Error&) {
    return false;
  }
  return blob_holds(file, content);
}

bool write_file(const fs::path& path, const Content& content, Existing existing) {
  const os::FileKind old = os::status(path).kind;
  const bool exists = old != os::FileKind::missing;
  if (exists) {
    if (file_holds(path, content)) return true;
    if (existing == Existing::keep) return false;
    if (old != os::FileKind::regular) {
      throw Error(path, "cannot write here: it is not a regular file");
    }
  }
  try {
    return write_new(path, content, existing, exists);
  } catch (const std::system_error& refusal) {
    throw Error(path, "cannot write the file: " + refusal.code().message());
  }
}

}  // namespace gltfaim
