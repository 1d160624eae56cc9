#include "lint/clip_conflicts.hpp"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>

#include "core/text.hpp"

namespace gltfaim {
namespace {

Diagnostic unknown_clip(const Bake::Name& name, std::span<const Clip> clips) {
  std::vector<std::string_view> known;
  for (const Clip& clip : clips) known.emplace_back(clip.name());
  std::string hint = did_you_mean(name.text, known);
  if (hint.empty()) {
    const auto quoted = [&](std::size_t i) { return fmt::format("'{}'", known[i]); };
    hint =
        fmt::format("the scene has {}", known.empty() ? "no clips" : listed(known.size(), quoted));
  }
  return name.at.describe(fmt::format("no clip is named '{}'", name.text), hint);
}

void check_clip_names(const Plan& plan, Scene& scene, Log& log) {
  std::set<std::string_view> made;
  std::vector<const Task*> baking;
  for (const Task& task : plan.tasks) {
    const Constraint& constraint = task.constraint();
    if (const std::string* own = constraint.own_clip()) made.insert(*own);
    const bool is_repeat = !baking.empty() && &baking.back()->constraint() == &constraint;
    if (constraint.bakes() && !is_repeat) baking.push_back(&task);
  }
  for (const Task* task : baking) {
    const std::span<const Clip> clips = scene.clips();
    for (const Bake::Name& name : task->constraint().bake.clips) {
      bool is_known = made.contains(name.text);
      for (std::size_t i = 0; i < clips.size(); ++i)
        is_known |= names_clip(name.text, clips[i].name(), i);
      if (!is_known) log.error("names that no clip has", [&] { return unknown_clip(name, clips); });
    }
    if (clips.empty() && made.empty() && task->constraint().bake.clips.empty() &&
        !task->constraint().writes_rest()) {
      log.warning("rules with no clip to bake", [&] {
        return task->rule->at.describe("this rule does nothing, since the scene has no clips",
                                       "leave out 'bake' to get the turn as a new clip");
      });
    }
  }
}

bool changes(const Write& write, Property property) {
  return property == Property::rotation ? write.rotation
                                        : property == Property::translation && write.translation;
}

/// Holds, by node, the property and the clip of each channel.
using ChannelsByNode = std::multimap<NodeId, std::pair<Property, std::size_t>>;

// A channel that some rule on the node writes is no conflict, or a rule file would refuse its own
// output.
ChannelsByNode unsolved_channels(const Plan& plan, std::span<const Clip> clips) {
  ChannelsByNode channels;
  for (std::size_t i = 0; i < clips.size(); ++i) {
    for (const Channel& channel : clips[i].channels())
      channels.insert({channel.node, {channel.property, i}});
  }
  for (const Task& task : plan.tasks) {
    if (task.turns_instances) continue;
    for (const Write& write : task.writes) {
      for (auto [channel, end] = channels.equal_range(write.node); channel != end;) {
        const auto [property, index] = channel->second;
        const bool is_own =
            changes(write, property) && task.constraint().is_solved_in(clips[index].name(), index);
        channel = is_own ? channels.erase(channel) : std::next(channel);
      }
    }
  }
  return channels;
}

void check_overrides(const Plan& plan, Scene& scene, Log& log) {
  const ChannelsByNode channels = unsolved_channels(plan, scene.clips());
  for (const Task& task : plan.tasks) {
    if (task.constraint().bake.kind != Bake::Kind::undecided ||
        task.status != SolveStatus::solved || task.turns_instances)
      continue;
    for (const Write& write : task.writes) {
      const auto [begin, end] = channels.equal_range(write.node);
      const auto found = std::find_if(
          begin, end, [&](const auto& entry) { return changes(write, entry.second.first); });
      if (found == end) continue;
      log.error("sources that a clip animates", [&] {
        const std::string& clip = scene.clips()[found->second.second].name();
        return task.rule->at.describe(
            fmt::format("the clip '{}' animates {}, and would override this rule", clip,
                        scene.label(write.node)),
            bake_choices(clip));
      });
      break;
    }
  }
}

}  // namespace

std::string bake_choices(std::string_view clip) {
  return fmt::format(
      "add 'bake: all' to solve every clip too, 'bake: {}' for that clip only, or 'bake: none' for "
      "the rest pose only",
      clip);
}

void check_clip_conflicts(const Plan& plan, Scene& scene, Log& log) {
  check_clip_names(plan, scene, log);
  if (!scene.document().list("animations").empty()) check_overrides(plan, scene, log);
}

}  // namespace gltfaim
