#include "core/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <stdexcept>
#include <string>
#include <vector>

#include <gtest/gtest.h>

namespace gltfaim {
namespace {

TEST(ParallelFor, VisitsEachIndexOnce) {
  for (const std::size_t grain : {0U, 1U, 7U, 5000U}) {
    std::vector<std::atomic<int>> visits(1000);
    parallel_for(visits.size(), grain, [&](std::size_t i) { ++visits[i]; });
    EXPECT_EQ(std::count(visits.begin(), visits.end(), 1), 1000) << grain;
  }
}

TEST(ParallelFor, ReportsTheFailureOfTheLowestIndex) {
  for (int run = 0; run < 50; ++run) {
    try {
      parallel_for(20'000, 1, [](std::size_t i) {
        if (i >= 9'999) throw std::runtime_error(std::to_string(i));
      });
      FAIL() << "nothing was thrown";
    } catch (const std::runtime_error& error) {
      ASSERT_STREQ(error.what(), "9999");
    }
  }
}

}  // namespace
}  // namespace gltfaim
