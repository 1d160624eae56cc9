#include "report/explanation.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "core/text.hpp"
#include "scene/axes.hpp"
#include "solve/trace.hpp"

namespace gltfaim {
namespace {

/// Returns "its center", or "its point [0, 1, 0]".
std::string point_text(const Point& point) {
  if (point.is_origin()) return "its origin";
  if (point.kind == Point::Kind::center) return "its center";
  if (point.kind == Point::Kind::top) return "its top";
  if (point.kind == Point::Kind::face) return "the centroid of its face";
  if (point.kind == Point::Kind::bottom) return "its bottom";
  return point.kind == Point::Kind::local ? "its point " + vector_text(point.local) : "its surface";
}

std::string range_text(const Range& range) {
  return fmt::format("{} to {}", angle_text(range.min), angle_text(range.max));
}

std::string limit_text(const Limit& limit) {
  if (limit.form == Limit::Form::cone) return "at most " + angle_text(limit.turn.max);
  if (limit.form == Limit::Form::about_hinge) return range_text(limit.turn) + " about the hinge";
  return fmt::format("yaw {}, pitch {}", range_text(limit.yaw), range_text(limit.pitch));
}

void note_target(const TaskTrace& trace, const Plan& plan, const Scene& scene, Notes& notes) {
  if (trace.task->targets == none) return;
  const TargetSet& set = plan.sets[trace.task->targets];
  const std::size_t count = set.members.size();
  if (trace.target == none) {
    notes.push_back({"target", fmt::format("{} together", counted(count, "node"))});
  } else if (count == 1) {
    notes.push_back({"target", scene.label(trace.target)});
  } else {
    const char* choice =
        set.reads == Reads::joined_geometry ? "the surface found among" : "the nearest of";
    notes.push_back({"target", fmt::format("{}, {} {}", scene.label(trace.target), choice, count)});
  }
}

void note_guide(const TaskTrace& trace, Notes& notes) {
  const AimGuide& guide = trace.guide;
  if (guide.direction_world) {
    const std::string place = guide.target_world ? " at " + vector_text(*guide.target_world) : "";
    notes.push_back({"found", fmt::format("the {} {}{}", guide.is_normal ? "normal" : "direction",
                                          axis_text(*guide.direction_world), place)});
  } else if (guide.target_world) {
    const std::string part =
        trace.target == none ? "" : ", " + point_text(trace.task->constraint().query.point);
    notes.push_back({"found", "the point " + vector_text(*guide.target_world) + part});
  }
}

void note_common_keys(const TaskTrace& trace, const Scene& scene, Notes& notes) {
  const Task& task = *trace.task;
  const Constraint& rule = task.constraint();
  if (!rule.pivot.is_origin()) notes.push_back({"pivot", point_text(rule.pivot)});
  if (rule.travels) {
    notes.push_back({"target", fmt::format("its own travel over {} s{}",
                                           number_text(task.rule->target.travel_s),
                                           rule.reverses ? ", and it may back up" : "")});
  }
  if (rule.weight != 1 || rule.weight_over_time) {
    notes.push_back(
        {"weight", number_text(rule.weight) +
                       (rule.weight_over_time ? " at first, and changes in clips" : "")});
  }
  if (rule.ease_s > 0) notes.push_back({"ease", number_text(rule.ease_s) + " s"});
  if (rule.limit.form != Limit::Form::unlimited) notes.push_back({"limit", limit_text(rule.limit)});
  if (!task.is_limb()) return;
  std::vector<NodeId> bones;
  for (const Write& write : task.writes) {
    if (write.changes()) bones.push_back(write.node);
  }
  notes.push_back(
      {"bones", listed(bones.size(), [&](std::size_t i) { return scene.label(bones[i]); })});
}

std::string step_text(const TaskTrace& trace) {
  constexpr double unseen_rad = glm::radians(5e-4);
  constexpr double unseen_distance = 5e-4;
  std::string text =
      trace.turned_rad > unseen_rad ? "turns " + angle_text(trace.turned_rad) : "needs no turn";
  if (trace.moved > unseen_distance) text += " and moves " + number_text(trace.moved);
  if (trace.residual_rad > unseen_rad) {
    text += fmt::format(", and ends {} off target", angle_text(trace.residual_rad));
  } else if (!trace.is_limited) {
    text += ", and is on target";
  }
  return trace.is_limited ? text + "; it is limited" : text;
}

/// Holds the number of keys that each clip gets for each node.
using BakedKeys = std::map<NodeId, std::vector<std::pair<std::string_view, std::size_t>>>;

BakedKeys count_keys(const Edits& edits) {
  BakedKeys keys;
  for (const ClipEdit& clip : edits.clips) {
    for (const ChannelEdit& channel : clip.channels) {
      auto& clips = keys[channel.node];
      if (clips.empty() || clips.back().first.data() != clip.name.data()) {
        clips.emplace_back(clip.name, 0);
      }
      clips.back().second += channel.times_s.size();
    }
  }
  return keys;
}

Notes notes_of(const TaskTrace& trace, const Plan& plan, Scene& scene) {
  const Task& task = *trace.task;
  const Constraint& rule = task.constraint();
  const bool is_solved = trace.status == SolveStatus::solved;
  Notes notes;
  note_target(trace, plan, scene, notes);
  if (is_solved) note_guide(trace, notes);
  notes.insert(notes.end(), trace.notes.begin(), trace.notes.end());
  note_common_keys(trace, scene, notes);
  if (!rule.writes_rest() && task.status == SolveStatus::solved) {
    notes.push_back({"at rest", "left as it is, since the rule writes only clips"});
  } else {
    notes.push_back({task.turns_instances ? "instance 0" : "at rest",
                     is_solved ? step_text(trace)
                               : "skipped: " + rule.explain(trace.status, task, scene).cause});
  }
  return notes;
}

void add_lines(std::string_view heading, const Notes& notes, std::vector<std::string>& lines) {
  lines.emplace_back(heading);
  for (const auto& [topic, text] : notes) lines.push_back(fmt::format("  {:<9} {}", topic, text));
}

void explain_clips(const BakedKeys& keys, NodeResult& node) {
  if (!node.worst) return;
  Notes notes;
  if (const auto baked = keys.find(static_cast<NodeId>(node.index)); baked != keys.end()) {
    for (const auto& [clip, count] : baked->second) {
      notes.push_back({"baked", fmt::format("{} in '{}'", counted(count, "key"), clip)});
    }
    notes.push_back({"largest", fmt::format("a change of {}° at {} s in '{}'",
                                            number_text(node.worst->error_deg),
                                            number_text(node.worst->time_s), node.worst->clip)});
  } else {
    notes.push_back({"baked", "nothing, as playback is within 'max-error' already"});
  }
  add_lines("clips", notes, node.explanation);
}

}  // namespace

void trace_results(const Plan& plan, Scene& scene, const Solution& solution, bool explains,
                   std::span<NodeResult> nodes) {
  for (const TaskTrace& trace : trace_tasks(plan, scene, explains)) {
    const Task& task = *trace.task;
    for (const Write& write : task.writes) {
      const auto node = std::ranges::lower_bound(nodes, write.node, {}, &NodeResult::index);
      if (node == nodes.end() || node->index != write.node) continue;
      if (!write.changes() && write.node != task.source) continue;
      node->target.reset();
      if (trace.target != none) node->target = scene[trace.target].name;
      if (!explains) continue;
      const Notes notes = write.node == task.source
                              ? notes_of(trace, plan, scene)
                              : Notes{{"follows", "it is turned for " + scene.label(task.source)}};
      add_lines("rule " + task.rule->label(), notes, node->explanation);
    }
  }
  if (!explains) return;
  const BakedKeys keys = count_keys(solution.edits);
  for (NodeResult& node : nodes) explain_clips(keys, node);
}

}  // namespace gltfaim
