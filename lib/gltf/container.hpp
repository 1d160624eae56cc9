#pragma once

#include <optional>
#include <string>

#include "core/blob.hpp"

namespace gltfaim {

enum class Format { gltf, glb };

/// A scene file taken apart. None of its bytes but the headers has been read.
struct Container {
  Format format = Format::gltf;
  Blob whole{};
  Blob json{};
  std::optional<Blob> binary{};
  Blob other_chunks{};  ///< They include their headers.
  Blob trailer{};       ///< It lies past the length that the GLB declares.
};

/// The format follows from the first bytes, whatever the file's name.
[[nodiscard]] Container read_container(const Blob& file, const std::string& name);

/// Returns a GLB of these chunks, followed by the unknown chunks and the trailer of `original`.
[[nodiscard]] Content frame_glb(Content json, std::optional<Content> binary,
                                const Container& original, const std::string& name);

}  // namespace gltfaim
