#include "report/results.hpp"

#include <fmt/format.h>

namespace gltfaim {
namespace {

bool exceeds_tolerance(const Outcome& outcome, const Options& options) {
  return outcome.is_rewritten() || glm::degrees(outcome.turned_rad) > options.tolerance_deg ||
         outcome.distance > options.distance;
}

NodeStatus status_of(const Outcome& outcome, bool is_changed) {
  if (outcome.is_limited) return NodeStatus::limited;
  if (is_changed) return NodeStatus::changed;
  return outcome.is_skipped ? NodeStatus::skipped : NodeStatus::unchanged;
}

NodeResult result_of(const Outcome& outcome, const Node& node, bool is_changed) {
  const auto numbers = [](const Quat& q) { return std::array{q.x, q.y, q.z, q.w}; };
  NodeResult result{.index = outcome.node,
                    .name = std::string(node.name),
                    .rule = outcome.rule->label(),
                    .status = status_of(outcome, is_changed),
                    .changed = is_changed,
                    .before = numbers(node.local.placement.rotation),
                    .after = numbers(outcome.rotation),
                    .turned_deg = glm::degrees(outcome.turned_rad),
                    .moved = outcome.distance,
                    .residual_deg = glm::degrees(outcome.residual_rad)};
  if (outcome.footing) result.gap = outcome.footing->gap;
  if (const PlaybackError* error = outcome.playback_error.get()) {
    result.worst = {error->clip, error->time_s, glm::degrees(error->angle_rad)};
    if (!error->is_rewritten) return result;
    result.turned_deg = std::max(result.turned_deg, result.worst->error_deg);
    result.moved = std::max(result.moved, error->distance);
  }
  return result;
}

}  // namespace

void list_outcomes(const Solution& solution, const Scene& scene, const Options& options,
                   bool is_check, SceneResult& result) {
  result.source_count = solution.outcomes.size();
  for (const Outcome& outcome : solution.outcomes) {
    const bool is_changed =
        outcome.is_changed() && (!is_check || exceeds_tolerance(outcome, options));
    result.changed_count += is_changed ? 1 : 0;
    if (options.most_listed && (!is_changed || result.nodes.size() >= *options.most_listed))
      continue;
    result.nodes.push_back(result_of(outcome, scene[outcome.node], is_changed));
  }
}

std::string describe_change(const NodeResult& node, bool is_check) {
  std::string text =
      node.name.empty() ? fmt::format("node {}", node.index) : fmt::format("'{}'", node.name);
  if (node.worst && node.turned_deg == 0 && node.moved == 0) {
    const char* verb = is_check ? "is missing or out of date" : "was written";
    return fmt::format("{}: the clip '{}' {}", text, node.worst->clip, verb);
  }
  const bool only_moves = node.moved > 0 && node.turned_deg == 0;
  if (!only_moves)
    text += fmt::format(" {} {:.4g}°", is_check ? "is off by" : "turned", node.turned_deg);
  if (node.worst && node.worst->error_deg > 0) {
    if (node.worst->error_deg < node.turned_deg)
      text += fmt::format(" at rest, and {:.4g}°", node.worst->error_deg);
    text += fmt::format(" at {:.4g} s in the clip '{}'", node.worst->time_s, node.worst->clip);
  }
  if (node.moved > 0) {
    text += fmt::format("{} {} {:.4g}", only_moves ? "" : " and",
                        is_check ? "is out of place by" : "moved", node.moved);
  }
  if (node.status == NodeStatus::limited) text += " (limited)";
  return text;
}

std::string_view name_of(Severity severity) {
  return std::array{"warning", "error", "note"}.at(static_cast<std::size_t>(severity));
}

std::string_view name_of(NodeStatus status) {
  return std::array{"changed", "unchanged", "limited", "skipped"}.at(
      static_cast<std::size_t>(status));
}

std::string_view name_of(SceneStatus status) {
  return std::array{"changed", "unchanged", "failed"}.at(static_cast<std::size_t>(status));
}

}  // namespace gltfaim
