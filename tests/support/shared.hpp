#pragma once

#include <string>
#include <vector>

#include <gtest/gtest.h>

#include "support/files.hpp"

namespace gltfaim::test {

/// The folder that holds `corpus/` and `reference/`: $GLTFAIM_SHARED, or `shared` beside the
/// checkout.
[[nodiscard]] fs::path shared_dir();

/// Whether that folder exists. With CI=true, its absence also fails the running test.
[[nodiscard]] bool find_shared();

/// The path of a corpus file, such as "Fox/Fox.gltf".
[[nodiscard]] fs::path corpus(const fs::path& file);

/// Every corpus scene, as `corpus` takes them.
[[nodiscard]] std::vector<std::string> corpus_scenes();

}  // namespace gltfaim::test

/// Opens a test (or its SetUp) that reads the shared folder.
#define REQUIRE_SHARED()               \
  if (!::gltfaim::test::find_shared()) \
  GTEST_SKIP() << "no test data in " << ::gltfaim::test::shared_dir() << "; set GLTFAIM_SHARED"
