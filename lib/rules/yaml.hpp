#pragma once

#include <cstdint>
#include <memory>
#include <memory_resource>
#include <optional>
#include <span>
#include <string_view>

#include "rules/location.hpp"

namespace gltfaim {

/// A YAML value. Scalars stay as typed: what they mean is up to the key that holds them.
class Yaml {
 public:
  enum class Form : std::uint8_t { nothing, scalar, list, mapping };

  Yaml(const Location& at, std::string_view text, bool is_quoted);
  Yaml(const Location& at, Form form, std::span<const Yaml> items);

  [[nodiscard]] const Location& at() const { return at_; }
  [[nodiscard]] Form form() const { return form_; }
  [[nodiscard]] bool is_scalar() const { return form_ == Form::scalar; }
  [[nodiscard]] bool is_list() const { return form_ == Form::list; }
  [[nodiscard]] bool is_mapping() const { return form_ == Form::mapping; }

  /// It is empty unless the value is a scalar.
  [[nodiscard]] std::string_view text() const;
  /// Returns a list's elements, or a mapping's keys and values in turn.
  [[nodiscard]] std::span<const Yaml> items() const;

 private:
  Location at_;
  const void* data_;
  std::uint32_t size_;
  Form form_;
};

template <class Item>
[[nodiscard]] std::span<const Item> copy_into(std::pmr::memory_resource& arena,
                                              std::span<const Item> items) {
  auto* kept = static_cast<Item*>(arena.allocate(items.size_bytes() + 1, alignof(Item)));
  return {kept, std::uninitialized_copy(items.begin(), items.end(), kept)};
}

/// Reads one YAML or JSON document, with its aliases resolved. The values live in `arena` and
/// `source`.
[[nodiscard]] Yaml parse_yaml(const RuleText& source, std::pmr::memory_resource& arena);

}  // namespace gltfaim
