#include "transform/bind.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/error.hpp"
#include "core/text.hpp"
#include "rules/matcher.hpp"
#include "rules/placeholders.hpp"
#include "transform/target_sets.hpp"

namespace gltfaim {
namespace {

bool path_matches(std::string_view pattern, const fs::path& path) {
  // The whole path, so that the answer does not depend on the folder that the run starts in.
  const fs::path whole = fs::absolute(path).lexically_normal();
  const std::vector<std::string_view> steps =
      split(std::string_view(whole.native()).substr(1), '/');
  const auto name_of = [&](std::uint32_t step) { return steps[step]; };
  const auto parent_of = [](std::uint32_t step) {
    return step == 0 ? PathGlob::no_item : step - 1;
  };
  if (pattern.starts_with("./")) pattern.remove_prefix(2);
  return PathGlob(pattern).matches({name_of, parent_of},
                                   static_cast<std::uint32_t>(steps.size() - 1));
}

bool has_single_root(const Document& document) {
  return std::ranges::any_of(document.list("extensionsUsed"), [](const Json& name) {
    return name.is_string() && name.string() == "GODOT_single_root";
  });
}

class Binder {
 public:
  Binder(Scene& scene, Log& log)
      : scene_(scene),
        hierarchy_(scene.hierarchy()),
        log_(log),
        matcher_(scene, log),
        sets_(hierarchy_, plan_),
        has_single_root_(has_single_root(scene.document())) {}

  /// For a rule that has a fault already, so that one run reports its wrong names too.
  void check_names(const Rule& rule) {
    if (rule.source.at.source != nullptr) std::ignore = matcher_.find(rule.source);
    check_target_names(rule);
  }

  void bind(const Rule& rule) {
    const Settings& settings = *rule.settings;
    const bool may_be_absent = settings.expects_any || settings.expect == 0U;
    const std::optional<Match> sources = matcher_.find(rule.source, {may_be_absent});
    if (!sources || (sources->nodes.empty() && !may_be_absent)) check_target_names(rule);
    if (!sources) return;

    const std::size_t errors_before = log_.error_count();
    const std::size_t tasks_before = plan_.tasks.size();
    Lookup targets(rule.target.nodes, {});
    std::optional<Lookup> eyes;
    std::optional<Lookup> up_nodes;
    if (const auto& eye = settings.aiming.eye_node) {
      eyes.emplace(*eye, Leniency{.namesakes = true, .wrapped_nodes = true});
    }
    if (const auto& up = settings.aiming.world_up.node) up_nodes.emplace(*up, Leniency{});

    for (const NodeId source : sources->nodes) {
      Task task{.rule = &rule, .source = source};
      if (rule.target.kind == Target::Kind::nodes && !bind_targets(task, targets, *sources))
        continue;
      bind_eye(task, eyes);
      if (up_nodes) bind_up_node(task, *up_nodes);
      bind_instances(task);
      if (scene_[source].skin != none) task.status = SolveStatus::skinned;
      if (has_single_root_ && source == 0) task.status = SolveStatus::single_root;
      plan_.tasks.push_back(task);
    }
    if (log_.error_count() == errors_before) check_count(rule, plan_.tasks.size() - tasks_before);
  }

  Plan finish() && {
    sets_.finish();
    return std::move(plan_);
  }

 private:
  /// A selector that is looked up once, unless its placeholders make it depend on the source.
  struct Lookup {
    Lookup(const Selector& wanted, Leniency allowed)
        : selector(wanted), leniency(allowed), varies(has_placeholders(wanted)) {}

    const Selector& selector;
    Leniency leniency;
    bool varies;
    std::optional<Nodes> nodes{};
    std::optional<bool> has_mesh{};
  };

  void refuse(const Location& at, FunctionRef<std::string()> message,
              const std::string& hint = {}) {
    log_.error("faults in the rules", [&] { return at.describe(message(), hint); });
  }

  void check_target_names(const Rule& rule) {
    const Selector& selector = rule.target.nodes;
    if (selector.at.source == nullptr || has_placeholders(selector)) return;
    std::ignore = matcher_.find(selector);
  }

  void check_count(const Rule& rule, std::size_t count) {
    const Settings& settings = *rule.settings;
    if (settings.expects_any || (settings.expect ? count == *settings.expect : count > 0)) return;
    log_.error("rules that match the wrong number of nodes", [&] {
      const std::string source = to_string(rule.source);
      if (count == 0 && !settings.expect) {
        return rule.source.at.describe(no_match(rule.source), matcher_.suggest(rule.source));
      }
      return rule.source.at.describe(fmt::format("{} matches {}, but 'expect' says {}", source,
                                                 counted(count, "node"), *settings.expect));
    });
  }

  std::string no_match(const Selector& selector) {
    const bool has_any = !matcher_.find(selector).value_or(Match{}).nodes.empty();
    return fmt::format("no node matches {}{}", to_string(selector),
                       has_any ? " but its own target" : "");
  }

  std::string value_of(const Placeholder& placeholder, const Task& task, const Location& at) {
    const NodeId source = task.source;
    if (placeholder.kind == Placeholder::Kind::name) return std::string(scene_[source].name);
    if (placeholder.kind == Placeholder::Kind::group) {
      const Captures captures = matcher_.captures(task.rule->source, source);
      if (placeholder.group <= captures.size()) return std::string(captures[placeholder.group - 1]);
      at.fail(fmt::format("there is no ${{{}}}: the source has {}", placeholder.group,
                          counted(captures.size(), "wildcard")),
              "each * and ? of a glob counts, and each (group) of a regex");
    }
    const Json extra = find_extra(scene_, source, placeholder.key);
    if (extra && !extra.is_object() && !extra.is_array()) {
      return extra.is_string() ? extra.string() : std::string(extra.raw());
    }
    at.fail(fmt::format("{} has no text under '{}' in its extras", scene_.label(source),
                        placeholder.key));
  }

  /// Empty once an error has been logged.
  Nodes look_up(Lookup& lookup, const Task& task) {
    if (lookup.nodes && !lookup.varies) return *lookup.nodes;
    lookup.nodes = Nodes();
    lookup.has_mesh.reset();
    try {
      const auto value = [&](const Placeholder& placeholder) {
        return value_of(placeholder, task, lookup.selector.at);
      };
      lookup.nodes = lookup.varies ? find_some(fill_in(lookup.selector, value), lookup.leniency)
                                   : find_some(lookup.selector, lookup.leniency);
    } catch (const Error& error) {
      log_.error("faults in placeholders", [&] { return error.diagnostic(); });
    }
    return *lookup.nodes;
  }

  Nodes find_some(const Selector& selector, Leniency leniency) {
    const std::optional<Match> match = matcher_.find(selector, leniency);
    if (match && match->nodes.empty()) {
      log_.error("selectors that match no node", [&] {
        return selector.at.describe("no node matches " + to_string(selector),
                                    matcher_.suggest(selector));
      });
    }
    return match ? match->nodes : Nodes();
  }

  bool has_mesh(Lookup& lookup) {
    if (!mesh_nodes_) {
      std::ranges::copy_if(hierarchy_.order(), std::back_inserter(mesh_nodes_.emplace()),
                           [&](NodeId node) { return scene_[node].mesh != none; });
    }
    if (!lookup.has_mesh) {
      lookup.has_mesh = std::ranges::any_of(*lookup.nodes, [&](NodeId node) {
        return !hierarchy_.within(node, *mesh_nodes_).empty();
      });
    }
    return *lookup.has_mesh;
  }

  Reads reads_of(const Settings& settings, Lookup& targets) {
    if (settings.aims()) {
      if (settings.aiming.at.needs_geometry())
        return has_mesh(targets) ? Reads::geometry : Reads::origin;
      return settings.aiming.at.is_origin() ? Reads::origin : Reads::frame;
    }
    using enum Normal::Kind;
    const Normal::Kind kind = settings.alignment.target_normal.kind;
    if (kind == axis && !settings.alignment.contact) return Reads::frame;
    const bool is_surface =
        kind == nearest || kind == below || (kind == automatic && has_mesh(targets));
    return is_surface && targets.nodes->size() > 1 ? Reads::joined_geometry : Reads::geometry;
  }

  /// False if the source gets no task.
  bool bind_targets(Task& task, Lookup& lookup, const Match& sources) {
    const Nodes targets = look_up(lookup, task);
    if (targets.empty()) return false;
    const Nodes carried = hierarchy_.within(task.source, targets);
    const std::size_t count =
        targets.size() - (!carried.empty() && carried[0] == task.source ? 1 : 0);
    if (count == 0 && !sources.is_pattern) {
      refuse(lookup.selector.at, [&] { return scene_.label(task.source) + " is its own target"; });
    }
    if (count == 0) return false;

    const Reads reads = reads_of(task.settings(), lookup);
    if (count > 1 && reads != Reads::joined_geometry && !task.settings().pick) {
      const auto describe = [&] {
        const auto label = [&](std::size_t i) { return scene_.path_label(targets[i]); };
        return fmt::format("the target matches {} nodes: {}", targets.size(),
                           listed(targets.size(), label));
      };
      refuse(lookup.selector.at, describe,
             "narrow it down, or add 'pick: nearest' or 'pick: average'");
      lookup.nodes = Nodes();  // Said once is enough.
      return false;
    }
    if (carried.size() == targets.size()) {
      task.status = SolveStatus::carries_target;
    } else {
      task.targets = sets_.find(task, targets, reads, sources.nodes);
    }
    return true;
  }

  void bind_eye(Task& task, std::optional<Lookup>& eyes) {
    const Aiming& aiming = task.settings().aiming;
    if (!task.settings().aims()) return;
    if (eyes) {
      const Nodes all = look_up(*eyes, task);
      Nodes own = hierarchy_.within(task.source, all);
      if (!own.empty() && own[0] == task.source) own = own.subspan(1);
      if (own.size() == 2 && scene_.wrapped_by(own[0]) == own[1]) own = own.first(1);
      if (own.size() == 1) task.eye = own[0];
      if (own.size() != 1 && !all.empty()) {
        refuse(eyes->selector.at, [&] {
          return fmt::format("the eye must be one descendant of {}, and {} matches {} of them",
                             scene_.label(task.source), to_string(eyes->selector), own.size());
        });
      }
    }
    const NodeId wrapped = scene_.wrapped_by(task.subject());
    if (wrapped != none && !aiming.forward && !aiming.eye) task.eye = wrapped;
  }

  void bind_up_node(Task& task, Lookup& lookup) {
    const Nodes found = look_up(lookup, task);
    if (found.empty()) return;
    if (found.size() > 1) {
      refuse(lookup.selector.at, [&] {
        return fmt::format("world-up takes one node, and this matches {}", found.size());
      });
      lookup.nodes = Nodes();
    }
    task.up_node = found[0];
    if (hierarchy_.contains(task.source, task.up_node)) task.status = SolveStatus::carries_target;
  }

  void bind_instances(Task& task) {
    if (!scene_[task.source].is_instanced) return;
    const auto label = [&] { return scene_.label(task.source); };
    const std::optional<bool>& choice = task.settings().instances;
    task.turns_instances = choice.value_or(false);
    if (!choice) {
      refuse(
          task.rule->at,
          [&] { return label() + " is drawn as instances (EXT_mesh_gpu_instancing)"; },
          "add 'instances: true' to turn each of them, or 'instances: false' to turn the node");
    } else if (task.turns_instances && task.eye != none) {
      refuse(
          task.rule->at, [&] { return "a node cannot be the eye of each instance of " + label(); },
          "give the eye as a point");
    }
  }

  Scene& scene_;
  const Hierarchy& hierarchy_;
  Log& log_;
  Matcher matcher_;
  Plan plan_;
  TargetSets sets_;
  bool has_single_root_;
  std::optional<std::vector<NodeId>> mesh_nodes_;
};

}  // namespace

Plan bind_rules(std::span<const Rule> rules, Scene& scene, const fs::path& path, Log& log) {
  Binder binder(scene, log);
  const Settings* last_settings = nullptr;
  bool applies = true;
  for (const Rule& rule : rules) {
    if (!rule.settings) {
      binder.check_names(rule);
      continue;
    }
    if (std::exchange(last_settings, rule.settings.get()) != rule.settings.get()) {
      const std::vector<std::string>& files = rule.settings->files;
      applies = files.empty() || std::ranges::any_of(files, [&](const std::string& pattern) {
                  return path_matches(pattern, path);
                });
    }
    if (applies) binder.bind(rule);
  }
  return std::move(binder).finish();
}

}  // namespace gltfaim
