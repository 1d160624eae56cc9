#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "gltf/views.hpp"

namespace gltfaim {

/// This reads accessors in any storage, each checked against its view first. It is not thread-safe.
/// A `reference` is the JSON of an index, or an accessor of a `TypedDocument`'s object.
class Accessors {
 public:
  Accessors(const Document& document, const Resources& resources)
      : document_(document), views_(document, resources) {}

  [[nodiscard]] const Document& document() const { return document_; }
  [[nodiscard]] Views& views() { return views_; }
  [[nodiscard]] Json find(const Json& reference) const;

  /// Returns finite numbers, `width` to an element. They are kept, since accessors are often
  /// shared.
  [[nodiscard]] std::span<const float> floats(int reference, std::uint64_t width);
  [[nodiscard]] std::span<const float> floats(const Json& reference, std::uint64_t width) {
    return floats(index_of(reference), width);
  }
  /// Returns the numbers as `floats` does, but lets them be infinite or NaN.
  [[nodiscard]] std::span<const float> unchecked_floats(int reference, std::uint64_t width) {
    return load_floats(reference, width).numbers;
  }

  [[nodiscard]] std::vector<std::uint32_t> indices(int reference);
  [[nodiscard]] std::vector<std::uint32_t> indices(const Json& reference) {
    return indices(index_of(reference));
  }

  [[nodiscard]] std::uint64_t count(const Json& reference);
  /// A stored number is divided by this: the largest of its type if it is normalised, or else 1.
  [[nodiscard]] float divisor(const Json& reference);

 private:
  struct Floats {
    std::vector<float> numbers;
    bool is_finite = false;  ///< It is set once they have been checked.
  };

  [[nodiscard]] int index_of(const Json& reference) const;
  [[nodiscard]] Json json_of(int index) const;
  [[nodiscard]] Floats& load_floats(int reference, std::uint64_t width);
  template <class Number>
  [[nodiscard]] std::vector<Number> read(int reference, std::uint64_t width);

  const Document& document_;
  Views views_;
  std::map<std::pair<int, std::uint64_t>, Floats> floats_;
};

}  // namespace gltfaim
