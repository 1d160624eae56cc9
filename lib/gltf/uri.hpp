#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace gltfaim {

enum class UriKind { file, data, remote };

[[nodiscard]] UriKind kind_of_uri(std::string_view uri);

/// The path that a file URI spells. As in browsers, a stray `%` is itself and `\` separates.
[[nodiscard]] std::filesystem::path path_of_uri(std::string_view uri);
[[nodiscard]] std::string uri_of_path(const std::filesystem::path& path);

/// Empty if the URI is malformed.
[[nodiscard]] std::optional<std::string> decode_data_uri(std::string_view uri);
[[nodiscard]] std::string encode_data_uri(std::string_view bytes);

}  // namespace gltfaim
