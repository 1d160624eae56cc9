#pragma once

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <string>

#include <gtest/gtest.h>

namespace gltfaim {

/// A test with an empty folder of its own, read and written through the standard library alone.
class Scratch : public testing::Test {
 protected:
  void SetUp() override {
    std::string name = std::filesystem::temp_directory_path() / "gltfaim-XXXXXX";
    ASSERT_NE(::mkdtemp(name.data()), nullptr);
    dir = std::filesystem::canonical(name);
  }
  void TearDown() override { std::filesystem::remove_all(dir); }

  std::filesystem::path put(const std::string& name, const std::string& bytes) {
    std::ofstream(dir / name, std::ios::binary) << bytes;
    return dir / name;
  }
  [[nodiscard]] std::string get(const std::string& name) const {
    std::ifstream file(dir / name, std::ios::binary);
    return {std::istreambuf_iterator<char>(file), {}};
  }
  [[nodiscard]] auto entry_count() const {
    return std::distance(std::filesystem::directory_iterator(dir), {});
  }

  std::filesystem::path dir;
};

}  // namespace gltfaim
