#include "rules/key_checker.hpp"

#include <fmt/format.h>

namespace gltfaim {

void KeyChecker::refuse_if(bool is_wrong, std::string_view key, std::string_view message,
                           std::string_view hint) const {
  if (!is_wrong) return;
  const Location* at = origin_of_(key).at;
  log_.error("faults in the rules", [&] {
    return (at == nullptr ? rule_.at : *at).describe(std::string(message), std::string(hint));
  });
}

void KeyChecker::idle_if(bool is_idle, std::string_view key, std::string_view circumstance) const {
  if (!is_idle || !origin_of_(key).is_own) return;
  log_.warning("keys that have no effect", [&] {
    return origin_of_(key).at->describe(fmt::format("'{}' has no effect {}", key, circumstance));
  });
}

}  // namespace gltfaim
