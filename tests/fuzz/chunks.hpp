#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <optional>
#include <string>
#include <string_view>

namespace gltfaim::fuzz {

/// A scene file, taken apart and put together without the code under test.
struct Chunks {
  /// Takes any bytes; lengths that reach too far are cut short.
  explicit Chunks(std::string_view file) : is_glb(file.starts_with("glTF") && file.size() >= 20) {
    if (!is_glb) {
      json = file;
      return;
    }
    std::string_view rest = file.substr(0, std::max(word_at(file, 8), 20U)).substr(12);
    trailer = file.substr(12 + rest.size());
    json = take_chunk(rest);
    if (rest.size() >= 8 && rest.substr(4, 4) == binary_type) binary = take_chunk(rest);
    others = rest;
  }

  [[nodiscard]] std::string file() const {
    if (!is_glb) return json;
    const std::string body = word(json.size()) + "JSON" + json +
                             (binary ? word(binary->size()).append(binary_type) + *binary : "") +
                             others;
    return "glTF" + word(2) + word(12 + body.size()) + body + trailer;
  }

  bool is_glb;
  std::string json;
  std::optional<std::string> binary;
  std::string others;
  std::string trailer;

 private:
  static constexpr std::string_view binary_type{"BIN\0", 4};

  static std::uint32_t word_at(std::string_view bytes, std::size_t offset) {
    std::uint32_t value = 0;
    std::memcpy(&value, &bytes[offset], sizeof value);
    return value;
  }
  static std::string word(std::size_t value) { return {reinterpret_cast<const char*>(&value), 4}; }
  static std::string take_chunk(std::string_view& rest) {
    std::string data(rest.substr(8, word_at(rest, 0)));
    rest.remove_prefix(8 + data.size());
    return data;
  }
};

}  // namespace gltfaim::fuzz
