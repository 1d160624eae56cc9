#pragma once

#include "core/log.hpp"
#include "rules/rule.hpp"

namespace gltfaim {

/// Where a rule got a key from.
struct KeyOrigin {
  const Location* at = nullptr;  ///< Null if the key was not given.
  bool is_own = false;           ///< As opposed to one of `defaults`.
};

/// Logs an error for keys that contradict each other or lack another, and a warning for a rule's
/// own key that can have no effect.
void check_consistency(const Rule& rule, const Settings& settings,
                       FunctionRef<KeyOrigin(std::string_view key)> origin_of, Log& log);

}  // namespace gltfaim
