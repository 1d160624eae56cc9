#pragma once

#include <optional>
#include <string>

#include "gltf/edits.hpp"
#include "gltf/resources.hpp"

namespace gltfaim {

/// Decides where the files that an exported scene refers to will be.
class Links {
 public:
  virtual ~Links() = default;

  /// Returns the new URI for a file that the input refers to, or nothing to keep the old one.
  virtual std::optional<std::string> relink(const Json& uri) = 0;
  /// Returns the URI for what was a GLB's binary chunk.
  virtual std::string link_binary(Content binary) = 0;
};

/// The bytes of the edited scene, produced as they are written. With no edit, conversion or new
/// URI they are the input's. They refer to `document` and `resources`, which must outlive them.
[[nodiscard]] Content export_scene(const Document& document, const Edits& edits,
                                   const Resources& resources, Format format, Links& links,
                                   Log& log);

}  // namespace gltfaim
