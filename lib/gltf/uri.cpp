#include "gltf/uri.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <cstdint>

#include <fmt/format.h>

#include "core/text.hpp"

namespace gltfaim {
namespace {

constexpr std::string_view base64_digits =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

constexpr auto base64_values = [] {
  std::array<int, 256> values{};
  values.fill(-1);
  int next = 0;
  for (const char digit : base64_digits) values[static_cast<unsigned char>(digit)] = next++;
  return values;
}();

/// Returns it in lower case, if there is one. One letter is a Windows drive, not a scheme.
std::string scheme_of(std::string_view uri) {
  const std::string_view::iterator end = std::ranges::find_if_not(uri, [](unsigned char c) {
    return std::isalnum(c) != 0 || c == '+' || c == '-' || c == '.';
  });
  if (end == uri.end() || *end != ':' || end - uri.begin() < 2) return {};
  return lower_case({uri.begin(), end});
}

std::string percent_decoded(std::string_view text) {
  std::string decoded;
  while (!text.empty()) {
    unsigned char byte = 0;
    const bool is_escape = text.front() == '%' && text.size() >= 3 &&
                           std::from_chars(&text[1], &text[2] + 1, byte, 16).ptr == &text[2] + 1;
    decoded += is_escape ? static_cast<char>(byte) : text.front();
    text.remove_prefix(is_escape ? 3 : 1);
  }
  return decoded;
}

}  // namespace

UriKind kind_of_uri(std::string_view uri) {
  const std::string scheme = scheme_of(uri);
  if (scheme == "data") return UriKind::data;
  // Other words before a colon are more likely to be part of a file's name.
  constexpr std::array<std::string_view, 6> names{"about", "blob", "cid", "doi", "tag", "urn"};
  if (std::ranges::count(names, scheme) > 0) return UriKind::remote;
  const bool names_host = uri.substr(scheme.empty() ? 0 : scheme.size() + 1).starts_with("//");
  return names_host && scheme != "file" ? UriKind::remote : UriKind::file;
}

std::filesystem::path path_of_uri(std::string_view uri) {
  if (scheme_of(uri) == "file") uri.remove_prefix(uri.substr(5).starts_with("//") ? 7 : 5);
  std::string path = percent_decoded(uri);
  std::ranges::replace(path, '\\', '/');
  return path;
}

std::string uri_of_path(const std::filesystem::path& path) {
  std::string uri;
  for (const char c : path.native()) {
    const auto byte = static_cast<unsigned char>(c);
    const bool is_plain = (byte < 0x80 && std::isalnum(byte) != 0) ||
                          std::string_view("-._~/").find(c) != std::string_view::npos;
    uri += is_plain ? std::string(1, c) : fmt::format("%{:02X}", byte);
  }
  return uri;
}

std::string media_type_of_data_uri(std::string_view uri) {
  uri.remove_prefix(uri.find(':') + 1);
  return lower_case(trim(uri.substr(0, uri.find_first_of(";,"))));
}

std::optional<std::string> decode_data_uri(std::string_view uri) {
  const std::size_t comma = uri.find(',');
  if (comma == std::string_view::npos) return std::nullopt;
  const std::vector<std::string_view> parameters = split(uri.substr(0, comma), ';');
  std::string_view payload = uri.substr(comma + 1);
  if (lower_case(trim(parameters.back())) != "base64") return percent_decoded(payload);
  std::string unescaped;
  if (payload.find('%') != std::string_view::npos) payload = unescaped = percent_decoded(payload);

  std::string bytes;
  bytes.reserve(payload.size() / 4 * 3 + 2);
  std::uint32_t bits = 0;
  int held = 0;
  for (const char digit : payload) {
    const int value = base64_values[static_cast<unsigned char>(digit)];
    if (value < 0) {
      if (digit == '=' || whitespace.find(digit) != std::string_view::npos) continue;
      return std::nullopt;
    }
    bits = bits << 6U | static_cast<std::uint32_t>(value);
    held += 6;
    if (held >= 8) bytes += static_cast<char>(bits >> (held -= 8));
  }
  return bytes;
}

std::string encode_data_uri(std::string_view bytes) {
  std::string uri = "data:application/octet-stream;base64,";
  std::uint32_t bits = 0;
  int held = 0;
  for (const char byte : bytes) {
    bits = bits << 8U | static_cast<unsigned char>(byte);
    for (held += 8; held >= 6;) uri += base64_digits[bits >> (held -= 6) & 63U];
  }
  if (held > 0) uri += base64_digits[bits << (6 - held) & 63U];
  return uri.append((3 - bytes.size() % 3) % 3, '=');
}

}  // namespace gltfaim
