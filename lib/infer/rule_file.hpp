#pragma once

#include <map>

#include "infer/inferred_rule.hpp"

namespace gltfaim {

struct RuleFile {
  std::string text;
  std::map<std::uint32_t, NodeId> source_by_line;  ///< Lines are counted from 1.
};

/// Writes each rule on a line, under comments that say what they guard. A closing comment names the
/// nodes that are `left_out`.
[[nodiscard]] RuleFile write_rule_file(std::span<const InferredRule> rules, Nodes left_out,
                                       Scene& scene);

}  // namespace gltfaim
