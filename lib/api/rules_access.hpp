#pragma once

#include "gltfaim/gltfaim.hpp"
#include "rules/rule_set.hpp"

namespace gltfaim {

/// Opens the public `Rules` to the functions that implement the API.
struct RulesAccess {
  static const RuleSet& set(const Rules& rules) { return *rules.set_; }
};

}  // namespace gltfaim
