#include <random>

#include <gtest/gtest.h>

#include "fuzz/targets.hpp"
#include "support/files.hpp"

namespace gltfaim::fuzz {
namespace {

/// Gives `target` every file in some folders of the project, whatever the file holds.
void replay(void (*target)(std::string_view), std::initializer_list<const char*> folders) {
  for (const char* folder : folders) {
    for (const auto& entry : test::fs::directory_iterator(test::fs::path(PROJECT_DIR) / folder)) {
      if (!entry.is_regular_file()) continue;
      EXPECT_NO_THROW(target(test::read_file(entry))) << entry.path();
    }
  }
}

TEST(FuzzReplay, Splice) {
  replay(splice, {"samples", "tests/fuzz/seeds/scenes", "tests/fuzz/reproducers/splice"});
}

TEST(FuzzReplay, Geometry) {
  replay(geometry, {"samples", "tests/fuzz/seeds/scenes", "tests/fuzz/reproducers/geometry"});
}

TEST(FuzzReplay, Rules) {
  replay(rules, {"rules", "tests/fuzz/seeds/rules", "tests/fuzz/reproducers/rules"});
}

TEST(FuzzReplay, Solve) {
  replay(solve, {"tests/fuzz/reproducers/solve"});
  std::mt19937 random(1);
  std::string bytes(40, 0);
  for (int round = 0; round < 200; ++round) {
    for (char& byte : bytes) byte = static_cast<char>(random());
    EXPECT_NO_THROW(solve(bytes)) << "in round " << round;
  }
}

TEST(FuzzReplay, Bones) {
  replay(bones, {"tests/fuzz/seeds/bones", "tests/fuzz/reproducers/bones"});
}

}  // namespace
}  // namespace gltfaim::fuzz
