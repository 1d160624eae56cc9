#include "infer/infer.hpp"

#include <algorithm>
#include <ranges>
#include <set>

#include "core/error.hpp"
#include "core/limits.hpp"
#include "core/text.hpp"
#include "infer/aims.hpp"
#include "infer/rule_file.hpp"
#include "infer/seats.hpp"
#include "modes/modes.hpp"
#include "pipeline/scene_list.hpp"
#include "pipeline/solved_scene.hpp"
#include "report/results.hpp"

namespace gltfaim {
namespace {

/// Returns the sources whose rules `check --strict` would object to.
std::set<NodeId> find_objections(const RuleFile& file, const InputFile& input,
                                 const Options& options) {
  const std::string name = "inferred rules";
  RuleSet rules(mode_table());
  rules.add_text(name, file.text);
  Log log = rules.log();
  SceneResult result;
  log_faults(log, name, [&] {
    const SolvedScene solved(open_input(input), input.path, rules, options, log);
    list_outcomes(solved.solution, solved.scene, {}, /*is_check=*/true, result);
  });

  std::set<NodeId> sources;
  for (const NodeResult& node : result.nodes) {
    if (node.changed) sources.insert(static_cast<NodeId>(node.index));
  }
  for (const Diagnostic& diagnostic : log.diagnostics()) {
    const std::vector<std::string_view> place = split(diagnostic.where, ':');
    if (place.size() < 2 || place[0] != name) continue;
    const auto line = static_cast<std::uint32_t>(parse_number(place[1]).value_or(0));
    if (file.source_by_line.contains(line)) sources.insert(file.source_by_line.at(line));
  }
  if (sources.empty() && log.error_count() > 0) {
    const std::vector<Diagnostic> all = log.diagnostics();
    const Diagnostic& fault = *std::ranges::find(all, Severity::error, &Diagnostic::severity);
    throw Error(fault.where, fault.message, fault.hint);
  }
  return sources;
}

/// A rule that reads a damaged node is an error, whose place does not tell which rule it was.
std::vector<NodeId> drop_rules_on_damage(std::vector<InferredRule>& rules, const Scene& scene) {
  std::vector<bool> is_below(scene.size());
  std::vector<bool> is_above(scene.size());
  for (const NodeId node : scene.hierarchy().order()) {
    const Node& row = scene[node];
    is_below[node] =
        row.is_damaged || row.shares_child || (row.parent != none && is_below[row.parent]);
  }
  for (const NodeId node : std::views::reverse(scene.hierarchy().order())) {
    const NodeId parent = scene[node].parent;
    if (parent != none && (is_below[node] || is_above[node])) is_above[parent] = true;
  }
  std::set<NodeId> sources;
  for (const auto& [section, source, target, keys] : rules) {
    if (is_below[source] || (target != none && (is_below[target] || is_above[target]))) {
      sources.insert(source);
    }
  }
  std::erase_if(rules, [&](const InferredRule& rule) { return sources.contains(rule.source); });
  return {sources.begin(), sources.end()};
}

}  // namespace

std::string infer_rule_file(Scene& scene, const InputFile& input, const Options& options,
                            Log& log) {
  Survey survey(scene, log);
  std::vector<InferredRule> rules = infer_aims(survey);
  std::ranges::move(infer_seats(survey), std::back_inserter(rules));
  std::ranges::stable_sort(rules, {}, &InferredRule::section);

  std::vector<NodeId> left_out = drop_rules_on_damage(rules, scene);
  for (int trial = 0; trial < limits::inference_trials; ++trial) {
    RuleFile file = write_rule_file(rules, left_out, scene);
    const std::set<NodeId> objections = find_objections(file, input, options);
    if (objections.empty()) return std::move(file.text);
    std::erase_if(rules,
                  [&](const InferredRule& rule) { return objections.contains(rule.source); });
    left_out.insert(left_out.end(), objections.begin(), objections.end());
  }
  throw Error(scene.document().name(), "too many of the nodes cannot be held by a rule",
              "write rules for those that matter; 'gltfaim list --long' shows what each points at");
}

}  // namespace gltfaim
