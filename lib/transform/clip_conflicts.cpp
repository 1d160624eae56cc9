#include "transform/clip_conflicts.hpp"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>

#include "core/text.hpp"

namespace gltfaim {
namespace {

bool names_clip(std::string_view typed, std::string_view clip, std::optional<std::size_t> index) {
  return typed == clip ||
         (index && typed.starts_with('#') && typed.substr(1) == std::to_string(*index));
}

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
  std::vector<const Rule*> baking;
  for (const Task& task : plan.tasks) {
    const Settings& settings = task.settings();
    if (settings.has_own_clip()) made.insert(settings.turning.clip);
    const bool is_repeat = !baking.empty() && baking.back()->settings == task.rule->settings;
    if (settings.bakes() && !is_repeat) baking.push_back(task.rule);
  }
  for (const Rule* rule : baking) {
    const std::span<const Clip> clips = scene.clips();
    for (const Bake::Name& name : rule->settings->bake.clips) {
      bool is_known = made.contains(name.text);
      for (std::size_t i = 0; i < clips.size(); ++i)
        is_known |= names_clip(name.text, clips[i].name(), i);
      if (!is_known) log.error("names that no clip has", [&] { return unknown_clip(name, clips); });
    }
    if (clips.empty() && made.empty() && rule->settings->bake.clips.empty() &&
        !rule->settings->writes_rest()) {
      log.warning("rules with no clip to bake", [&] {
        return rule->at.describe("this rule does nothing, since the scene has no clips",
                                 "leave out 'bake' to get the turn as a new clip");
      });
    }
  }
}

bool writes(const Settings& settings, Property property) {
  return property == Property::rotation || (property == Property::translation && settings.moves());
}

// A channel that some rule on the node writes is no conflict, or a rule file would refuse its own
// output.
void check_overrides(const Plan& plan, Scene& scene, Log& log) {
  const std::span<const Clip> clips = scene.clips();
  std::multimap<NodeId, std::pair<Property, std::size_t>> channels;
  for (std::size_t i = 0; i < clips.size(); ++i) {
    for (const Channel& channel : clips[i].channels())
      channels.insert({channel.node, {channel.property, i}});
  }
  for (const Task& task : plan.tasks) {
    auto [channel, end] = channels.equal_range(task.source);
    while (channel != end && !task.turns_instances) {
      const auto [property, index] = channel->second;
      const bool is_own = writes(task.settings(), property) &&
                          is_solved_in(task.settings(), clips[index].name(), index);
      channel = is_own ? channels.erase(channel) : std::next(channel);
    }
  }

  for (const Task& task : plan.tasks) {
    if (task.settings().bake.kind != Bake::Kind::undecided || task.status != SolveStatus::solved ||
        task.turns_instances)
      continue;
    const auto [begin, end] = channels.equal_range(task.source);
    const auto found = std::find_if(
        begin, end, [&](const auto& entry) { return writes(task.settings(), entry.second.first); });
    if (found == end) continue;
    log.error("sources that a clip animates", [&] {
      const std::string& clip = clips[found->second.second].name();
      return task.rule->at.describe(
          fmt::format("the clip '{}' animates {}, and would override this rule", clip,
                      scene.label(task.source)),
          bake_choices(clip));
    });
  }
}

}  // namespace

bool is_solved_in(const Settings& settings, std::string_view clip,
                  std::optional<std::size_t> index) {
  if (settings.has_own_clip()) return settings.turning.clip == clip;
  return settings.bake.kind == Bake::Kind::all ||
         std::ranges::any_of(settings.bake.clips, [&](const Bake::Name& name) {
           return names_clip(name.text, clip, index);
         });
}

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
