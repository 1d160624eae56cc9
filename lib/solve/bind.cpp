#include "solve/bind.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "constraint/targets.hpp"
#include "constraint/task_binder.hpp"
#include "core/limits.hpp"
#include "core/text.hpp"
#include "solve/selector_lookup.hpp"
#include "solve/target_sets.hpp"

namespace gltfaim {
namespace {

/// A limb is solved together with every other task on its nodes, so those wait for its parent.
void find_anchors(Plan& plan, const Scene& scene) {
  std::vector<NodeId> inner;
  for (const Task& task : plan.tasks) {
    for (const Write& write : task.writes.subspan(1)) inner.push_back(write.node);
  }
  scene.hierarchy().sort(inner);
  for (Task& task : plan.tasks) {
    NodeId top = task.writes[0].node;
    while (scene.hierarchy().is_listed(inner, top)) top = scene[top].parent;
    task.anchor = scene[top].parent;
  }
}

void find_spun_sources(Plan& plan, const Scene& scene) {
  if (!plan.has(&Constraint::spins)) return;
  std::vector<NodeId> spun;
  for (const Task& task : plan.tasks) {
    if (task.constraint().spins()) spun.push_back(task.source);
  }
  scene.hierarchy().sort(spun);
  for (Task& task : plan.tasks)
    task.starts_from_rest = scene.hierarchy().is_listed(spun, task.source);
}

class Binder final : public TaskBinder {
 public:
  Binder(Scene& scene, Log& log)
      : scene_(scene),
        hierarchy_(scene.hierarchy()),
        log_(log),
        matcher_(scene, log),
        sets_(hierarchy_, plan_),
        has_single_root_(has_single_root(scene.document())) {}

  /// Serves a rule that has a fault already, so that one run reports its wrong names too.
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
    sources_ = *sources;
    joined_tasks_.clear();
    joined_count_ = 0;
    lookup_.emplace(rule, scene_, matcher_, log_);
    // An exact reserve for each small rule would defeat the vector's doubling.
    if (sources->nodes.size() > tasks_before)
      plan_.tasks.reserve(tasks_before + sources->nodes.size());
    for (const NodeId source : sources->nodes) add_task(rule, source);
    if (plan_.tasks.size() > tasks_before) rule_ends_.push_back(plan_.tasks.size());
    if (log_.error_count() == errors_before)
      check_count(rule, plan_.tasks.size() - tasks_before + joined_count_);
  }

  Plan finish() && {
    for (std::size_t begin = 0; const std::size_t end : rule_ends_) {
      plan_.by_rule.emplace_back(&plan_.tasks[begin], end - begin);
      begin = end;
    }
    sets_.finish();
    find_anchors(plan_, scene_);
    find_spun_sources(plan_, scene_);
    return std::move(plan_);
  }

  [[nodiscard]] Scene& scene() const override { return scene_; }
  [[nodiscard]] Nodes sources() const override { return sources_.nodes; }

  Nodes find(const Selector& selector, Leniency leniency) override {
    return lookup_->find(selector, task_.source, leniency);
  }

  NodeId find_one(const Selector& selector, std::string_view key) override {
    const Nodes found = find(selector, {});
    if (found.size() <= 1) return found.empty() ? none : found[0];
    const auto describe = [&] {
      return fmt::format("{} takes one node, and this matches {}", key, found.size());
    };
    refuse(selector.at, describe, {});
    lookup_->give_up(selector);
    return none;
  }

  void refuse(const Location& at, FunctionRef<std::string()> message,
              const std::string& hint) override {
    log_.error("faults in the rules", [&] { return at.describe(message(), hint); });
  }

  void read(const Read& read) override { reads_.push_back(read); }

  void set_landmarks(Nodes nodes) override {
    task_.landmarks = plan_.keep(std::vector(nodes.begin(), nodes.end()));
  }

  void write(const Write& write) override {
    while (has_room() && !hierarchy_.contains(writes_[0].node, write.node)) {
      writes_.insert(writes_.begin(), {scene_[writes_[0].node].parent});
    }
    for (NodeId node = write.node; has_room() && place_in(writes_, node) == writes_.size();
         node = scene_[node].parent) {
      writes_.push_back({node});
    }
    if (!has_room()) return;
    writes_[place_in(writes_, write.node)] = write;
    std::ranges::sort(writes_, {}, [&](const Write& one) { return hierarchy_.rank(one.node); });
  }

  void join_limbs() override { joins_ = true; }

 private:
  void add_task(const Rule& rule, NodeId source) {
    task_ = {.rule = &rule, .source = source, .subject = source};
    reads_.clear();
    joins_ = false;
    writes_.assign({{source, true, task_.constraint().moves()}});
    if (rule.target.kind == Target::Kind::nodes && !bind_targets()) return;
    if (rule.target.extras_key && !bind_vector()) return;
    task_.constraint().bind(task_, *this);
    if (rule.target.is_sun && task_.constraint().shines_along_guide(task_, scene_)) {
      task_.own_vector = plan_.keep(std::vector{-rule.target.vector}).data();
    }
    for (NodeId node = task_.subject; node != source; node = scene_[node].parent) {
      read({node, Reads::input});
    }
    bind_instances();
    if (carries_what_it_reads()) task_.status = SolveStatus::carries_target;
    if (scene_[source].skin != none) task_.status = SolveStatus::skinned;
    if (has_single_root_ && writes_[0].node == 0) task_.status = SolveStatus::single_root;
    if (rule.source.is_model && !scene_.model_root().obstacle.empty())
      task_.status = SolveStatus::no_model_root;
    if (joins_ && join_earlier_task()) return;
    check_limb_size();
    task_.reads = plan_.keep(reads_);
    task_.writes = plan_.keep(writes_);
    plan_.tasks.push_back(task_);
  }

  /// Returns false if the task is the first of its rule with this top.
  bool join_earlier_task() {
    const auto [entry, is_first] = joined_tasks_.try_emplace(writes_[0].node, plan_.tasks.size());
    if (is_first) return false;
    Task& earlier = plan_.tasks[entry->second];
    ++joined_count_;
    if (earlier.writes.size() > limits::limb_nodes) return true;  // That has been refused.
    if (earlier.targets != task_.targets) {
      const auto describe = [&] {
        return fmt::format("{} and {} move together, and so need the same target",
                           scene_.label(earlier.source), scene_.label(task_.source));
      };
      refuse(task_.rule->target.nodes.at, describe, {});
    }
    const std::vector<Write> own =
        std::exchange(writes_, {earlier.writes.begin(), earlier.writes.end()});
    for (const Write& one : own) {
      if (one.changes()) write(one);
    }
    check_limb_size();
    earlier.writes = plan_.keep(writes_);
    return true;
  }

  [[nodiscard]] bool has_room() const { return writes_.size() <= limits::limb_nodes; }

  void check_limb_size() {
    if (has_room()) return;
    const auto describe = [&] {
      return fmt::format("the bones that turn with {}, and those between them, are more than {}",
                         scene_.label(task_.source), limits::limb_nodes);
    };
    refuse(task_.rule->at, describe, {});
  }

  [[nodiscard]] bool carries_what_it_reads() const {
    const NodeId top = writes_[0].node;
    const auto is_carried = [&](const Read& read) {
      return read.what >= Reads::origin && hierarchy_.contains(top, read.node);
    };
    // The targets that the source itself carries are out of the set already.
    const bool carries_target = top != task_.source && task_.targets != none &&
                                !hierarchy_.within(top, plan_.sets[task_.targets].members).empty();
    return carries_target || std::ranges::any_of(reads_, is_carried);
  }

  void check_target_names(const Rule& rule) {
    if (rule.target.kind != Target::Kind::nodes || has_placeholders(rule.target.nodes)) return;
    std::ignore = matcher_.find(rule.target.nodes);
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

  /// Says whether there is a mesh at or below any of the targets.
  bool has_mesh(Nodes targets) {
    if (!mesh_nodes_) {
      std::ranges::copy_if(hierarchy_.order(), std::back_inserter(mesh_nodes_.emplace()),
                           [&](NodeId node) { return scene_[node].may_hold_mesh(); });
    }
    if (targets.data() != last_targets_.data() || targets.size() != last_targets_.size()) {
      last_targets_ = targets;
      last_targets_have_mesh_ = std::ranges::any_of(
          targets, [&](NodeId node) { return !hierarchy_.within(node, *mesh_nodes_).empty(); });
    }
    return last_targets_have_mesh_;
  }

  Nodes find_targets(const Selector& selector) {
    const Constraint& constraint = task_.constraint();
    if (constraint.pick == Settings::Pick::nearest && !constraint.query.surface) {
      if (const std::optional<SharedList> shared = lookup_->find_shared(selector, task_.source)) {
        task_.passed_over = plan_.keep(shared->passed_over);
        return shared->nodes;
      }
    }
    return find(selector, {});
  }

  /// Returns false if the source gets no task.
  bool bind_targets() {
    const Selector& selector = task_.rule->target.nodes;
    const Nodes targets = find_targets(selector);
    if (targets.empty()) return false;
    const Nodes carried = hierarchy_.within(task_.source, targets);
    const std::size_t count =
        targets.size() - (!carried.empty() && carried[0] == task_.source ? 1 : 0);
    if (count == 0 && !sources_.is_pattern) {
      refuse(selector.at, [&] { return scene_.label(task_.source) + " is its own target"; }, {});
    }
    if (count == 0) return false;

    const Constraint& constraint = task_.constraint();
    const Reads reads = reads_of(constraint, targets.size(), [&] { return has_mesh(targets); });
    const bool picks = constraint.pick && constraint.pick != Settings::Pick::joined;
    if (count > 1 && reads != Reads::joined_geometry && !picks) {
      const auto describe = [&] {
        const auto label = [&](std::size_t i) { return scene_.path_label(targets[i]); };
        return fmt::format("the target matches {} nodes: {}", targets.size(),
                           listed(targets.size(), label));
      };
      refuse(selector.at, describe, "narrow it down, or add 'pick: nearest' or 'pick: average'");
      lookup_->give_up(selector);
      return false;
    }
    if (carried.size() == targets.size()) {
      task_.status = SolveStatus::carries_target;
    } else {
      task_.targets = sets_.find(task_, targets, reads, sources_.nodes);
    }
    return true;
  }

  /// Returns false if the source gets no task.
  bool bind_vector() {
    const std::optional<Vec3> vector = lookup_->find_vector(task_.source);
    if (vector) task_.own_vector = plan_.keep(std::vector{*vector}).data();
    return vector.has_value();
  }

  void bind_instances() {
    if (!scene_[task_.source].is_instanced) return;
    const auto refuse_with = [&](std::string_view before, std::string_view after,
                                 const char* hint) {
      const auto describe = [&] {
        return fmt::format("{}{}{}", before, scene_.label(task_.source), after);
      };
      refuse(task_.rule->at, describe, hint);
    };
    const std::optional<bool>& choice = task_.constraint().instances;
    task_.turns_instances = choice.value_or(false);
    if (!choice) {
      refuse_with(
          "", " is drawn as instances (EXT_mesh_gpu_instancing)",
          "add 'instances: true' to turn each of them, or 'instances: false' to turn the node");
    } else if (task_.turns_instances && task_.subject != task_.source) {
      refuse_with("a node cannot be the eye of each instance of ", "", "give the eye as a point");
    } else if (task_.turns_instances && writes_.size() > 1) {
      refuse_with("this rule turns other nodes too, so it cannot turn each instance of ", "",
                  "write 'instances: false'");
    }
  }

  Scene& scene_;
  const Hierarchy& hierarchy_;
  Log& log_;
  Matcher matcher_;
  Plan plan_;
  std::vector<std::size_t> rule_ends_;  // They become `Plan::by_rule` once the tasks stay put.
  TargetSets sets_;
  bool has_single_root_;
  std::optional<std::vector<NodeId>> mesh_nodes_;
  Nodes last_targets_;
  bool last_targets_have_mesh_ = false;

  // These belong to the rule and the task that are being bound.
  Match sources_;
  std::optional<SelectorLookup> lookup_;
  std::map<NodeId, std::size_t> joined_tasks_;  // The keys are the tops of their limbs.
  std::size_t joined_count_ = 0;
  Task task_;
  bool joins_ = false;
  std::vector<Read> reads_;
  std::vector<Write> writes_;
};

}  // namespace

Plan bind_rules(std::span<const Rule> rules, Scene& scene, const std::filesystem::path& path,
                Log& log) {
  const auto turns_model = [&](const Rule& rule) {
    return rule.source.is_model && (!rule.settings || rule.settings->files.matches(path));
  };
  if (std::ranges::any_of(rules, turns_model)) scene.gather_model();

  Binder binder(scene, log);
  const Settings* last_settings = nullptr;
  bool applies = true;
  for (const Rule& rule : rules) {
    if (!rule.settings) {
      binder.check_names(rule);
      continue;
    }
    if (std::exchange(last_settings, rule.settings.get()) != rule.settings.get()) {
      applies = rule.settings->files.matches(path);
    }
    if (applies) binder.bind(rule);
  }
  return std::move(binder).finish();
}

}  // namespace gltfaim
