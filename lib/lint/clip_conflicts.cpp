#include "lint/clip_conflicts.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

namespace gltfaim {
namespace {

bool changes(const Write& write, Property property) {
  return property == Property::rotation ? write.rotation
                                        : property == Property::translation && write.translation;
}

/// Holds, by node, the property and the clip of each channel.
using ChannelsByNode = std::multimap<NodeId, std::pair<Property, std::size_t>>;

// A channel that some rule on the node writes is no conflict, or a rule file would refuse its own
// output.
ChannelsByNode unsolved_channels(const Plan& plan, const ClipTable& table,
                                 std::span<const Clip> clips) {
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
        const bool is_own = changes(write, property) &&
                            table.solves(task.constraint(), static_cast<ClipTable::Index>(index));
        channel = is_own ? channels.erase(channel) : std::next(channel);
      }
    }
  }
  return channels;
}

void check_overrides(const Plan& plan, const ClipTable& table, Scene& scene, Log& log) {
  const ChannelsByNode channels = unsolved_channels(plan, table, scene.clips());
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

void check_clip_conflicts(const Plan& plan, const ClipTable& table, Scene& scene, Log& log) {
  if (!scene.document().list("animations").empty()) check_overrides(plan, table, scene, log);
}

}  // namespace gltfaim
