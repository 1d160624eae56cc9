#include "support/files.hpp"

#include <cstdlib>
#include <fstream>
#include <stdexcept>

namespace gltfaim::test {

TempDir::TempDir() {
  std::string pattern = fs::temp_directory_path() / "gltfaim-test-XXXXXX";
  if (::mkdtemp(pattern.data()) == nullptr) throw std::runtime_error("cannot create " + pattern);
  path_ = fs::canonical(pattern);
}

TempDir::~TempDir() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

std::string read_file(const fs::path& path) {
  std::string bytes(fs::file_size(path), '\0');
  std::ifstream file(path, std::ios::binary);
  if (!file.read(bytes.data(), std::ssize(bytes))) {
    throw std::runtime_error("cannot read " + path.string());
  }
  return bytes;
}

void write_file(const fs::path& path, std::string_view bytes) {
  fs::create_directories(fs::absolute(path).parent_path());
  std::ofstream file(path, std::ios::binary);
  if (!file.write(bytes.data(), std::ssize(bytes)).flush()) {
    throw std::runtime_error("cannot write " + path.string());
  }
}

std::map<std::string, std::size_t> snapshot(const fs::path& folder) {
  std::map<std::string, std::size_t> hashes;
  if (!fs::exists(folder)) return hashes;
  for (const auto& entry : fs::recursive_directory_iterator(folder)) {
    if (!entry.is_regular_file()) continue;
    hashes[entry.path().lexically_relative(folder)] = std::hash<std::string>{}(read_file(entry));
  }
  return hashes;
}

}  // namespace gltfaim::test
