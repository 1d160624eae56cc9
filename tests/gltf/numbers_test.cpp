#include <cstdlib>
#include <random>

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "core/text.hpp"
#include "gltf/document.hpp"

namespace gltfaim {
namespace {

std::string random_json_number(std::mt19937& random) {
  const auto digits = [&](std::size_t count) {
    std::string text(random() % 3 == 0 ? random() % count : 0, '0');
    while (text.size() < count) text += static_cast<char>('0' + random() % 10);
    return text;
  };
  std::string text = random() % 2 == 0 ? "-" : "";
  text += random() % 2 == 0 ? "0" : std::to_string(1 + random() % 9) + digits(1 + random() % 24);
  if (random() % 5 != 0) text += '.' + digits(1 + random() % 40);
  if (random() % 3 == 0) text += fmt::format("e{}", static_cast<int>(random() % 650) - 400);
  return text;
}

TEST(JsonNumbers, ReadAsStrtodHasThemInEverySpellingOfANode) {
  std::vector<std::string> numbers{"0.699999988079071044921875",
                                   "1e-999",
                                   "-1E-99999999999999999999",
                                   "4.9e-324",
                                   "0e999",
                                   "18446744073709551616",
                                   "0.99999999999999999999",
                                   "0." + std::string(400, '0') + "1"};
  std::mt19937 random(1);
  while (numbers.size() < 5000) numbers.push_back(random_json_number(random));
  std::string text = R"({"asset":{"version":"2.0"},"nodes":[)";
  for (const std::string& number : numbers) {
    text += fmt::format(R"({{"translation":[{0},0,{0} ]}},{{"scale":[1,1,{0}],"odd":1}},)", number);
  }
  text.back() = ']';
  Log log;
  const Document document(Blob::own(text + '}'), "scene", log);
  EXPECT_FALSE(log.has_faults());
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    const double expected = std::strtod(numbers[i].c_str(), nullptr);
    ASSERT_EQ(document.nodes()[2 * i].local.placement.translation, Vec3(expected, 0, expected))
        << numbers[i];
    ASSERT_EQ(document.nodes()[2 * i + 1].local.scale.z, expected) << numbers[i];
  }
}

TEST(JsonNumbers, ThatOverflowAreNotTakenForZero) {
  for (const std::string& text :
       std::vector<std::string>{"1e999", "-0.001e+400", "1e99999999999999999999",
                                std::string(400, '9'), std::string(400, '9') + "e-5"}) {
    EXPECT_FALSE(parse_number(text)) << text;
  }
}

}  // namespace
}  // namespace gltfaim
