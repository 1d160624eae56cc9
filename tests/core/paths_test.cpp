#include "core/paths.hpp"

#include "core/error.hpp"
#include "core/scratch.hpp"

namespace gltfaim {
namespace {

using Paths = Scratch;

TEST_F(Paths, FollowsSymlinksEvenPastAMissingPart) {
  fs::create_directories(dir / "far/away");
  fs::create_directory_symlink("far/away", dir / "link");
  EXPECT_EQ(real_path(dir / "link/new/"), dir / "far/away/new");
  EXPECT_EQ(real_path(dir / "link/../new"), dir / "far/new");
  EXPECT_EQ(real_path(dir / "missing/../link/new"), dir / "far/away/new");
}

TEST_F(Paths, APathThatLeadsNowhereIsAnError) {
  fs::create_symlink("loop", dir / "loop");
  EXPECT_THROW((void)real_path(dir / "loop/a"), Error);
  EXPECT_THROW((void)real_path(""), Error);
}

TEST_F(Paths, WithinComparesWholeNames) {
  EXPECT_TRUE(is_within("/a/b", "/a/b"));
  EXPECT_TRUE(is_within("/a/b", "/"));
  EXPECT_FALSE(is_within("/a/bc", "/a/b"));
  EXPECT_FALSE(is_within("/a", "/a/b"));
}

TEST_F(Paths, TakesANameApart) {
  EXPECT_EQ(folder_of("a.glb"), ".");
  EXPECT_EQ(folder_of("x/a.glb"), "x");
  EXPECT_EQ(extension_of("v1.2/Scene.old.GLB"), ".glb");
}

}  // namespace
}  // namespace gltfaim
