#include "core/log.hpp"

#include <gtest/gtest.h>

namespace gltfaim {
namespace {

TEST(Log, FoldsALongRunWithoutDescribingIt) {
  Log log;
  int described = 0;
  for (int i = 0; i < 10; ++i) {
    log.warning("skipped", [&] { return Diagnostic{.message = std::to_string(++described)}; });
  }
  log.warning("tipped", [] { return Diagnostic{.message = "other"}; });

  std::string text;
  for (const Diagnostic& diagnostic : log.diagnostics()) {
    EXPECT_EQ(diagnostic.severity, Severity::warning);
    text += diagnostic.message + ";";
  }
  EXPECT_EQ(text, "1;2;3;and 7 more skipped;other;");
  EXPECT_EQ(described, 3);
  EXPECT_EQ(log.error_count(), 0U);
}

TEST(Log, CountsFoldedErrorsToo) {
  Log log;
  log.add({.severity = Severity::error});
  log.add({.severity = Severity::warning});
  for (int i = 0; i < 60; ++i) log.error("misses", [] { return Diagnostic{}; });

  EXPECT_EQ(log.error_count(), 61U);
  EXPECT_EQ(log.diagnostics().back().message, "and 10 more misses");
}

}  // namespace
}  // namespace gltfaim
