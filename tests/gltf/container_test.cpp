#include "gltf/container.hpp"

#include <gtest/gtest.h>

#include "gltf/refusal.hpp"

namespace gltfaim {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view whole_glb =
    "glTF\2\0\0\0\x30\0\0\0"
    "\4\0\0\0JSON{}  "
    "\4\0\0\0BIN\0abc\0"
    "\4\0\0\0XTRAmore"
    "trailer"sv;

Container unpacked(std::string_view file) { return read_container(Blob::borrow(file), "scene"); }

TEST(Container, TakesAGlbApart) {
  const Container glb = unpacked(whole_glb);
  EXPECT_EQ(glb.format, Format::glb);
  EXPECT_EQ(glb.json.read(), "{}  ");
  EXPECT_EQ(glb.binary.value().read(), "abc\0"sv);
  EXPECT_EQ(glb.other_chunks.read(), "\4\0\0\0XTRAmore"sv);
  EXPECT_EQ(glb.trailer.read(), "trailer");
}

TEST(Container, AnythingElseIsTakenForJson) {
  EXPECT_EQ(unpacked("glT").format, Format::gltf);
  EXPECT_EQ(unpacked("glT").json.read(), "glT");
}

TEST(Container, FramingPadsChunksAndKeepsUnknownOnes) {
  const Content glb = frame_glb(Content::of("{}"), Content::of("abc"), unpacked(whole_glb), "out");
  EXPECT_EQ(glb.to_string(), whole_glb);
}

TEST(Container, RefusesAGlbCutShortAnywhere) {
  for (std::size_t size = 4; size < whole_glb.find("trailer"); ++size) {
    EXPECT_THROW(unpacked(whole_glb.substr(0, size)), Error) << size;
  }
}

TEST(Container, SaysWhichHeaderIsWrong) {
  const auto with_byte = [](std::size_t offset, char byte) {
    std::string file(whole_glb);
    file[offset] = byte;
    return refusal([&] { unpacked(file); });
  };
  EXPECT_EQ(with_byte(4, 1), "scene: this is GLB version 1; only version 2 can be read");
  EXPECT_EQ(with_byte(16, 'X'), "scene: the GLB does not start with a JSON chunk");
  EXPECT_EQ(with_byte(24, 17),
            "scene: the GLB's binary chunk claims 17 bytes, but only 16 are left");
}

TEST(Container, AGlbEndsJustShortOfFourGibibytes) {
  constexpr std::uint64_t largest = (1ULL << 32U) - 4;
  const auto framed = [](std::uint64_t size) {
    return frame_glb(Content::of("{}"), Content{.size = size - 32}, {}, "out").size;
  };
  EXPECT_EQ(framed(largest), largest);
  EXPECT_THROW(framed(largest + 1), Error);
}

}  // namespace
}  // namespace gltfaim
