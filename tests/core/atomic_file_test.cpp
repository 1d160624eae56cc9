#include "core/atomic_file.hpp"

#include "core/error.hpp"
#include "core/scratch.hpp"

namespace gltfaim {
namespace {

namespace fs = std::filesystem;
using AtomicFile = Scratch;

TEST_F(AtomicFile, CreatesMissingFolders) {
  EXPECT_TRUE(write_file(dir / "a/b/c", Content::of("new")));
  EXPECT_EQ(get("a/b/c"), "new");
}

TEST_F(AtomicFile, ReplacesAFileAndKeepsItsPermissions) {
  const fs::perms unusual = fs::perms::owner_all | fs::perms::others_read;
  for (const Existing existing : {Existing::replace, Existing::replace_synced}) {
    fs::permissions(put("a", "old"), unusual);
    EXPECT_TRUE(write_file(dir / "a", Content::of("new"), existing));
    EXPECT_EQ(get("a"), "new");
    EXPECT_EQ(fs::status(dir / "a").permissions(), unusual);
    EXPECT_EQ(entry_count(), 1);
  }
}

TEST_F(AtomicFile, LeavesAnIdenticalFileUntouched) {
  fs::create_hard_link(put("a", "same"), dir / "twin");
  EXPECT_TRUE(write_file(dir / "a", Content::of("same")));
  EXPECT_TRUE(fs::equivalent(dir / "a", dir / "twin"));
}

TEST_F(AtomicFile, KeepsADifferentFileEvenIfItAppearsMeanwhile) {
  EXPECT_FALSE(write_file(put("a", "old"), Content::of("new"), Existing::keep));
  const Content overtaken{3, [&](Sink sink) {
                            put("b", "old");
                            sink("new");
                          }};
  EXPECT_FALSE(write_file(dir / "b", overtaken, Existing::keep));
  EXPECT_EQ(get("a") + get("b"), "oldold");
}

TEST_F(AtomicFile, AFailedWriteLeavesNoTrace) {
  const Content failing{2 * piece_bytes, [](Sink sink) {
                          sink(std::string(piece_bytes, 'x'));
                          throw Error("input", "it shrank");
                        }};
  EXPECT_THROW(write_file(put("a", "old"), failing), Error);
  EXPECT_THROW(write_file(dir / "b", failing), Error);
  EXPECT_EQ(get("a"), "old");
  EXPECT_EQ(entry_count(), 1);
}

TEST_F(AtomicFile, RefusesAPlaceThatCannotHoldAFile) {
  EXPECT_THROW(write_file(dir, Content::of("new")), Error);
  EXPECT_THROW(write_file(put("a", "old") / "b", Content::of("new")), Error);
}

}  // namespace
}  // namespace gltfaim
