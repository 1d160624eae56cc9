#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace gltfaim {

/// A `remote` URI names a host, or is a name such as a URN that leads to no file.
enum class UriKind { file, data, remote };

[[nodiscard]] UriKind kind_of_uri(std::string_view uri);

/// Returns the path that a file URI spells. As in browsers, a stray `%` is itself and `\`
/// separates.
[[nodiscard]] std::filesystem::path path_of_uri(std::string_view uri);
[[nodiscard]] std::string uri_of_path(const std::filesystem::path& path);

/// Returns the media type of a data URI in lower case, such as "image/png".
[[nodiscard]] std::string media_type_of_data_uri(std::string_view uri);
/// Returns nothing if the URI is malformed.
[[nodiscard]] std::optional<std::string> decode_data_uri(std::string_view uri);
[[nodiscard]] std::string encode_data_uri(std::string_view bytes);

}  // namespace gltfaim
