#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#define GLTFAIM_IMPORT(name) __attribute__((import_module("host"), import_name(#name))) name
#define GLTFAIM_EXPORT(name) __attribute__((export_name(#name))) name

/// The functions that src/imports.ts gives the module. A negative result is an `errno`, negated.
/// One that answers with a text returns its length, and keeps it for `take`.
namespace gltfaim::host {

/// An `os::Status`, in the layout that JavaScript writes.
struct Status {
  std::uint64_t kind, size, device, inode;
};

void GLTFAIM_IMPORT(take)(char* text);

int GLTFAIM_IMPORT(path_from)(const char* text);
int GLTFAIM_IMPORT(is_absolute)(const char* path);
int GLTFAIM_IMPORT(real_path)(const char* path);
int GLTFAIM_IMPORT(status)(const char* path, bool follows, Status* found);
/// Each entry is its kind as a digit, its name and a slash.
int GLTFAIM_IMPORT(list_folder)(const char* path);

int GLTFAIM_IMPORT(open)(const char* path, bool waits);
int GLTFAIM_IMPORT(open_standard_input)();
int GLTFAIM_IMPORT(reader_status)(int reader, Status* found);
/// A negative offset reads on from the last read.
int GLTFAIM_IMPORT(read)(int reader, char* into, std::size_t size, double offset);

int GLTFAIM_IMPORT(open_temp_file)(const char* destination);
int GLTFAIM_IMPORT(inherit)(int file);
int GLTFAIM_IMPORT(write)(int file, const char* bytes, std::size_t size);
int GLTFAIM_IMPORT(sync)(int file);
int GLTFAIM_IMPORT(create)(int file);
int GLTFAIM_IMPORT(replace)(int file);

/// Closes a reader or a temporary file.
int GLTFAIM_IMPORT(close)(int handle);
int GLTFAIM_IMPORT(append)(const char* path, const char* bytes, std::size_t size);

/// Returns a result as it is, or throws the `std::system_error` that it stands for.
int checked(int result);
/// Returns the text that JavaScript keeps, given the result that announced it.
[[nodiscard]] std::string text_of(int result);

}  // namespace gltfaim::host
