#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "core/function_ref.hpp"

namespace gltfaim {

/// A piece is small enough to stay in cache, and large enough to hide the cost of a system call.
inline constexpr std::uint64_t piece_bytes = 256U << 10U;

using Sink = FunctionRef<void(std::string_view)>;

/// Bytes of known size that can be produced any number of times without being held in memory.
struct Content {
  std::uint64_t size = 0;
  std::function<void(Sink)> emit = [](Sink) {};

  [[nodiscard]] static Content of(std::string bytes);
  [[nodiscard]] static Content join(std::vector<Content> parts);

  [[nodiscard]] std::string to_string() const;
  /// Returns the FNV-1a hash. It ends up in file names, so it must never change.
  [[nodiscard]] std::uint64_t hash() const;
  /// Works as `emit` does, but gathers runs of small pieces into large ones.
  void emit_gathered(Sink sink) const;
};

}  // namespace gltfaim
