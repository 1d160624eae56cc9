#pragma once

#include <gmock/gmock.h>

#include "modes/modes.hpp"
#include "rules/rule_set.hpp"
#include "solve/bind.hpp"

namespace gltfaim {

/// Rules, bound to a scene that is given as the members of its JSON after "asset".
struct BoundRules {
  BoundRules(const std::string& members, const std::string& yaml)
      : json(R"({"asset": {"version": "2.0"}, )" + members + "}"),
        scene(Blob::borrow(json), "scene", Resources(std::nullopt, {}), log) {
    rules.add_text("rules", yaml);
    EXPECT_FALSE(rules.log().has_faults());
    plan = bind_rules(rules.rules(), scene, "scene", log);
  }

  Log log;
  std::string json;
  Scene scene;
  RuleSet rules{mode_table()};
  Plan plan;
};

}  // namespace gltfaim
