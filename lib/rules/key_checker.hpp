#pragma once

#include "core/log.hpp"
#include "rules/rule.hpp"

namespace gltfaim {

/// Reports faults in how the keys of one rule go together, at the place of the key that is named.
class KeyChecker {
 public:
  /// Says where the rule got a key from.
  struct Origin {
    const Location* at = nullptr;  ///< It is null if the key was not given.
    bool is_own = false;           ///< It is false for a key from `defaults`.
  };
  using OriginOf = FunctionRef<Origin(std::string_view key)>;

  KeyChecker(const Rule& rule, OriginOf origin_of, Log& log)
      : rule_(rule), origin_of_(origin_of), log_(log) {}

  [[nodiscard]] const Rule& rule() const { return rule_; }
  /// Says whether the rule gives the key itself, and not through `defaults`.
  [[nodiscard]] bool is_own(std::string_view key) const { return origin_of_(key).is_own; }

  void refuse_if(bool is_wrong, std::string_view key, std::string_view message,
                 std::string_view hint = {}) const;
  /// Warns that the key "has no effect" and `circumstance`, unless it comes from `defaults`.
  void idle_if(bool is_idle, std::string_view key, std::string_view circumstance) const;

 private:
  const Rule& rule_;
  OriginOf origin_of_;
  Log& log_;
};

}  // namespace gltfaim
