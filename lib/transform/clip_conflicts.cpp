#include "transform/clip_conflicts.hpp"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>

#include "core/text.hpp"

namespace gltfaim {
namespace {

/// For each node, some clip that does a thing to it.
class Movers {
 public:
  Movers(Scene& scene, const Clip* exempt) : nodes_(scene.size()) {
    for (const Clip& clip : scene.clips()) {
      if (&clip == exempt) continue;
      for (const Channel& channel : clip.channels()) {
        Clips& node = nodes_[channel.node];
        fill(node.frame, &clip);
        if (channel.property == Property::rotation) fill(node.rotation, &clip);
        if (channel.property == Property::translation) fill(node.translation, &clip);
      }
    }
    for (const NodeId id : scene.hierarchy().order()) {
      const NodeId parent = scene[id].parent;
      const Clip* above = parent == none ? nullptr : nodes_[parent].frame;
      Clips& node = nodes_[id];
      fill(node.frame, above);
      node.origin = node.translation;
      fill(node.origin, above);
    }
  }

  /// One that animates a property that the task writes.
  [[nodiscard]] const Clip* overriding(const Task& task) const {
    const Clips& source = nodes_[task.source];
    if (task.turns_instances) return nullptr;
    return source.rotation == nullptr && task.settings().moves() ? source.translation
                                                                 : source.rotation;
  }

  [[nodiscard]] const Clip* moving_source(const Task& task) const {
    return task.turns_instances ? nodes_[task.source].frame : nodes_[task.source].origin;
  }

  [[nodiscard]] const Clip* moving(const TargetSet& set) {
    const auto [known, is_new] = sets_.try_emplace(&set);
    for (std::size_t i = 0; is_new && i < set.members.size(); ++i) {
      const Clips& member = nodes_[set.members[i]];
      fill(known->second, set.reads == Reads::origin ? member.origin : member.frame);
    }
    return known->second;
  }

 private:
  struct Clips {
    const Clip* rotation = nullptr;
    const Clip* translation = nullptr;
    const Clip* origin = nullptr;  // These two count the ancestors in.
    const Clip* frame = nullptr;
  };

  static void fill(const Clip*& slot, const Clip* clip) {
    if (slot == nullptr) slot = clip;
  }

  std::vector<Clips> nodes_;
  std::map<const TargetSet*, const Clip*> sets_;
};

std::string bake_choices(const Clip& clip) {
  return fmt::format(
      "add 'bake: all' to solve every clip too, 'bake: {}' for that clip only, or 'bake: none' for "
      "the rest pose only",
      clip.name());
}

void check_clip_names(const Plan& plan, Scene& scene, Log& log) {
  std::set<const Settings*> naming;
  std::set<std::string_view> made;
  for (const Task& task : plan.tasks) {
    if (task.settings().has_own_clip()) made.insert(task.settings().turning.clip);
  }
  for (const Task& task : plan.tasks) {
    const std::vector<Bake::Name>& names = task.settings().bake.clips;
    if (names.empty() || !naming.insert(&task.settings()).second) continue;
    const std::span<const Clip> clips = scene.clips();
    for (const Bake::Name& name : names) {
      bool is_known = made.contains(name.text);
      for (std::size_t i = 0; i < clips.size(); ++i) is_known |= names_clip(name.text, clips[i], i);
      if (is_known) continue;
      log.error("names that no clip has", [&] {
        std::vector<std::string_view> known;
        for (const Clip& clip : clips) known.emplace_back(clip.name());
        std::string hint = did_you_mean(name.text, known);
        if (hint.empty()) {
          const auto quoted = [&](std::size_t i) { return fmt::format("'{}'", known[i]); };
          hint = "the scene has " + (known.empty() ? "no clips" : listed(known.size(), quoted));
        }
        return name.at.describe(fmt::format("no clip is named '{}'", name.text), hint);
      });
    }
  }
}

}  // namespace

bool names_clip(std::string_view typed, const Clip& clip, std::size_t index) {
  return typed == clip.name() ||
         (typed.starts_with('#') && typed.substr(1) == std::to_string(index));
}

void check_clip_conflicts(const Plan& plan, Scene& scene, Log& log) {
  check_clip_names(plan, scene, log);
  if (scene.document().list("animations").empty()) return;

  std::map<const Clip*, Movers> by_own_clip;
  for (const Task& task : plan.tasks) {
    const Settings& settings = task.settings();
    if (settings.bake.kind != Bake::Kind::undecided || task.miss != Miss::solved) continue;
    const std::span<const Clip> clips = scene.clips();
    const auto own = settings.has_own_clip()
                         ? std::ranges::find(clips, settings.turning.clip, &Clip::name)
                         : clips.end();
    const Clip* exempt = own == clips.end() ? nullptr : &*own;
    Movers& movers = by_own_clip.try_emplace(exempt, scene, exempt).first->second;

    if (const Clip* clip = movers.overriding(task)) {
      log.error("sources that a clip animates", [&] {
        return task.rule->at.describe(
            fmt::format("the clip '{}' animates {}, and would override this rule", clip->name(),
                        scene.label(task.source)),
            bake_choices(*clip));
      });
      continue;
    }
    const Clip* moves_target =
        task.targets == none ? nullptr : movers.moving(plan.sets[task.targets]);
    const Clip* clip = moves_target != nullptr ? moves_target : movers.moving_source(task);
    if (clip == nullptr) continue;
    log.warning("sources that will not follow in a clip", [&] {
      return task.rule->at.describe(
          fmt::format("the clip '{}' moves {}{}, and the rule is not solved in it", clip->name(),
                      moves_target != nullptr ? "the target of " : "", scene.label(task.source)),
          task.turns_instances ? "instances cannot be animated; add 'bake: none' to accept that"
                               : bake_choices(*clip));
    });
  }
}

}  // namespace gltfaim
