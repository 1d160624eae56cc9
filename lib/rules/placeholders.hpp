#pragma once

#include "core/function_ref.hpp"
#include "rules/selector.hpp"

namespace gltfaim {

/// `${1}`, `${name}` or `${extras.key}` in the text of a selector.
struct Placeholder {
  enum class Kind { group, name, extra };

  Kind kind = Kind::name;
  std::size_t group = 0;  ///< It counts from 1.
  std::string_view key{};
};

/// Returns the selector with each placeholder replaced by its value, which stays literal whatever
/// it holds. A malformed placeholder is an `Error`.
[[nodiscard]] Selector fill_in(const Selector& selector,
                               FunctionRef<std::string(const Placeholder&)> value_of);

/// Reads `${extras.key}` in the place of a vector, and returns the key.
[[nodiscard]] std::string read_vector_placeholder(const Yaml& value);

/// Says whether there is any placeholder. A malformed one is an `Error`.
[[nodiscard]] bool has_placeholders(const Selector& selector);

}  // namespace gltfaim
