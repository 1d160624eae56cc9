#include "core/blob.hpp"

#include <sys/stat.h>

#include "core/error.hpp"
#include "core/scratch.hpp"

namespace gltfaim {
namespace {

using BlobTest = Scratch;

TEST_F(BlobTest, SlicesOutliveTheBlobTheyCameFrom) {
  const Blob in_file = Blob::open(put("a", "0123456789")).from(2).slice(1, 4);
  const Blob in_memory = Blob::own("0123456789").from(2).slice(1, 4);
  EXPECT_EQ(in_file.read(), "3456");
  EXPECT_EQ(in_memory.read(), "3456");
}

TEST_F(BlobTest, HoldsNoRangeThatWrapsAround) {
  const Blob blob = Blob::borrow("0123");
  EXPECT_TRUE(blob.holds(4, 0));
  EXPECT_FALSE(blob.holds(1, 4));
  EXPECT_FALSE(blob.holds(2, UINT64_MAX));
  EXPECT_FALSE(blob.holds(UINT64_MAX, 2));
}

TEST_F(BlobTest, StreamsALargeFileInSmallPieces) {
  std::string bytes;
  for (int i = 0; bytes.size() < 2 * piece_bytes + 5; ++i) bytes += std::to_string(i);
  const Content content = Content::join({Content::of("<"), Blob::open(put("a", bytes)).content()});

  std::string streamed;
  content.emit_gathered([&](std::string_view piece) {
    EXPECT_LE(piece.size(), piece_bytes);
    streamed += piece;
  });
  EXPECT_EQ(content.size, bytes.size() + 1);
  EXPECT_TRUE(streamed == "<" + bytes);
}

TEST_F(BlobTest, ContentHashIsFnv1aHoweverItIsCut) {
  EXPECT_EQ(Content::join({Content::of("foo"), Content::of("bar")}).hash(), 0x8594'4171'F739'67E8U);
}

TEST_F(BlobTest, AFileThatShrinksIsAnError) {
  const Blob blob = Blob::open(put("a", "0123456789"));
  std::filesystem::resize_file(dir / "a", 3);
  EXPECT_THROW((void)blob.read(), Error);
}

TEST_F(BlobTest, OpensRegularFilesOnly) {
  ASSERT_EQ(::mkfifo((dir / "pipe").c_str(), 0600), 0);
  for (const char* name : {"pipe", "missing", "."}) {
    EXPECT_THROW((void)Blob::open(dir / name), Error) << name;
  }
}

TEST_F(BlobTest, ReadsTextUpToALimit) {
  EXPECT_EQ(read_text(put("a", "0123"), 4), "0123");
  EXPECT_THROW((void)read_text(dir / "a", 3), Error);
}

}  // namespace
}  // namespace gltfaim
