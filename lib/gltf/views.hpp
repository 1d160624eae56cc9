#pragma once

#include <cstdint>
#include <map>

#include "core/limits.hpp"
#include "gltf/resources.hpp"

namespace gltfaim {

struct View {
  Blob bytes;
  std::uint64_t stride = 0;  ///< 0 when tightly packed.
};

/// The EXT_ or KHR_meshopt_compression object of a view or a buffer; absent if it has none.
[[nodiscard]] Json meshopt_extension(const Json& owner);

/// Opens buffer views on demand, and bounds what a scene may decode to. Not thread-safe.
class Views {
 public:
  Views(const Document& document, const Resources& resources)
      : document_(document), resources_(resources) {}

  /// The view that `reference` names, decoded if it is compressed.
  [[nodiscard]] const View& open(const Json& reference);

  /// Call before making so many numbers. A small file that claims a huge count is refused here.
  void spend(std::uint64_t numbers, const Json& culprit);

 private:
  [[nodiscard]] Blob slice_buffer(const Json& owner, std::uint64_t offset, std::uint64_t size);
  [[nodiscard]] Blob decode(const Json& extension);

  const Document& document_;
  const Resources& resources_;
  std::map<std::size_t, Blob> buffers_;
  std::map<std::size_t, View> views_;
  std::uint64_t budget_ = limits::decoded_numbers;
};

}  // namespace gltfaim
