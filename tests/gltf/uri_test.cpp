#include "gltf/uri.hpp"

#include <numeric>

#include <gtest/gtest.h>

namespace gltfaim {
namespace {

TEST(Uri, IsRemoteOnlyIfItNamesAHostOrNoPlaceAtAll) {
  for (const char* uri :
       {"https://host/a.bin", "//host/a.bin", "s3://bucket/a", "git+ssh://h/a", "urn:a:1"}) {
    EXPECT_EQ(kind_of_uri(uri), UriKind::remote) << uri;
  }
  for (const char* uri : {"", "a.bin", "data.bin", "C://a.bin", "take:2.bin", "file:///a.bin"}) {
    EXPECT_EQ(kind_of_uri(uri), UriKind::file) << uri;
  }
  EXPECT_EQ(kind_of_uri("DATA:,a"), UriKind::data);
}

TEST(Uri, SpellsAPathAsInABrowser) {
  EXPECT_EQ(path_of_uri("a%20b+c%c3%A9.bin"), "a b+cé.bin");
  EXPECT_EQ(path_of_uri("100%_%zz%-1%4"), "100%_%zz%-1%4");
  EXPECT_EQ(path_of_uri("maps\\a.png"), "maps/a.png");
  EXPECT_EQ(path_of_uri("file:///maps/a.png"), "/maps/a.png");
}

TEST(Uri, EscapesAllThatAPathCouldBeMistakenFor) {
  EXPECT_EQ(uri_of_path("../data:a b/é%#?.bin"), "../data%3Aa%20b/%C3%A9%25%23%3F.bin");
}

TEST(Uri, Base64AgreesWithRfc4648) {
  const std::string head = "data:application/octet-stream;base64,";
  for (const auto& [bytes, digits] :
       {std::pair{"", ""}, {"f", "Zg=="}, {"fo", "Zm8="}, {"foobar", "Zm9vYmFy"}}) {
    EXPECT_EQ(encode_data_uri(bytes), head + digits);
    EXPECT_EQ(decode_data_uri(head + digits), bytes);
  }
  std::string every_byte(256, '\0');
  std::iota(every_byte.begin(), every_byte.end(), 0);
  EXPECT_EQ(decode_data_uri(encode_data_uri(every_byte)), every_byte);
}

TEST(Uri, DataMayBeLooselySpelledButNotDamaged) {
  EXPECT_EQ(decode_data_uri("data:;base64,Zm9v\nYg"), "foob");
  EXPECT_EQ(decode_data_uri("data:text/plain,a%2Cb"), "a,b");
  EXPECT_EQ(decode_data_uri("data:;base64,%2Bw%3d%3D"), "\xFB");
  EXPECT_EQ(decode_data_uri("DATA:image/png; BASE64,Zm9v"), "foo");
  EXPECT_FALSE(decode_data_uri("data:;base64,Zm*v"));
  EXPECT_FALSE(decode_data_uri("data:;base64"));
}

}  // namespace
}  // namespace gltfaim
