#pragma once

#include <cstdint>
#include <map>
#include <memory>

#include "core/limits.hpp"
#include "gltf/resources.hpp"

namespace gltfaim {

class TypedDocument;

struct View {
  Blob bytes;
  std::uint64_t stride = 0;  ///< It is 0 when the elements are tightly packed.
};

/// This opens buffer views on demand, and bounds what a scene may decode to. It is not thread-safe.
class Views {
 public:
  Views(const Document& document, const Resources& resources);
  ~Views();

  /// It is made on first use, so a run that reads no data does not pay for it.
  [[nodiscard]] const TypedDocument& typed();

  /// Returns a view's bytes, decoded if they are compressed.
  [[nodiscard]] const View& open(std::size_t index);
  [[nodiscard]] const View& open(const Json& reference);

  /// Call this before making so many numbers. A small file that claims a huge count is refused
  /// here.
  void spend(std::uint64_t numbers, const Json& culprit);
  /// Runs `work`, which reads data that has been read before. A second allowance pays for that.
  void repeat(FunctionRef<void()> work);

  /// Refuses a buffer, view or accessor that carries a required extension which we cannot read.
  /// One that `lacks_data` is refused if the scene requires any such extension at all.
  void check_extensions(const Json& owner, bool lacks_data = false);

 private:
  [[nodiscard]] Blob slice_buffer(const Json& owner, std::size_t index, std::uint64_t offset,
                                  std::uint64_t size);
  [[nodiscard]] Blob decode(const Json& extension);

  const Document& document_;
  const Resources& resources_;
  std::unique_ptr<const TypedDocument> typed_;
  std::optional<std::vector<std::string>> unknown_extensions_;
  std::map<std::size_t, Blob> buffers_;
  std::map<std::size_t, View> views_;
  std::uint64_t budget_ = limits::decoded_numbers;
  std::uint64_t repeat_budget_ = limits::repeated_numbers;
};

}  // namespace gltfaim
