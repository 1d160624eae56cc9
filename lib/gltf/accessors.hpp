#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "gltf/layouts.hpp"
#include "gltf/views.hpp"

namespace gltfaim {

/// What a stored integer is divided by: its type's largest value if it is normalised, else 1.
[[nodiscard]] float divisor_of(const Storage& storage);

/// Reads accessors in any storage, each checked against its view first. Not thread-safe.
class Accessors {
 public:
  Accessors(const Document& document, const Resources& resources)
      : document_(document), views_(document, resources) {}

  [[nodiscard]] const Document& document() const { return document_; }
  [[nodiscard]] Views& views() { return views_; }
  [[nodiscard]] Json find(const Json& reference) const;

  /// Finite numbers, `width` to an element. They are kept, since accessors are often shared.
  [[nodiscard]] std::span<const float> floats(const Json& reference, std::uint64_t width);
  [[nodiscard]] std::vector<std::uint32_t> indices(const Json& reference);

 private:
  template <class Number>
  [[nodiscard]] std::vector<Number> read(const Json& accessor, const AccessorLayout& layout);
  template <class Number>
  [[nodiscard]] std::vector<Number> read_view(const Json& owner, const Storage& storage,
                                              std::uint64_t count, std::uint64_t width);

  const Document& document_;
  Views views_;
  std::map<std::pair<const char*, std::uint64_t>, std::vector<float>> floats_;
};

}  // namespace gltfaim
