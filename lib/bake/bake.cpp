#include "bake/bake.hpp"

#include <algorithm>
#include <deque>
#include <set>

#include "bake/findings.hpp"
#include "bake/stack_groups.hpp"
#include "core/parallel.hpp"
#include "gltf/clip_copy.hpp"

namespace gltfaim {
namespace {

/// A task that is baked, with what is known of it for all clips.
struct BakedTask {
  const Task* task;
  std::size_t place;     ///< It is the task's place in the schedule.
  bool is_alone = true;  ///< No other baked task writes any of its nodes.
  /// It needed no channel in a clip that moves nothing that it reads, so it needs none in any such.
  bool is_right_when_still = false;
};

/// What baking needs, whichever the clip.
struct Baking {
  const Schedule& schedule;
  const StartPoses& starts;
  SceneCache& cache;
  ResultLog& results;
};

class ClipBaker {
 public:
  /// `input` is null for a clip that is new. `tasks` are in the order of the schedule.
  ClipBaker(const Baking& baking, const Clip* input, std::vector<BakedTask*> tasks)
      : baking_(baking),
        scene_(baking.cache.scene()),
        input_(input),
        tasks_(std::move(tasks)),
        groups_(shared_tasks(), scene_),
        tracks_(scene_, input, baking.cache.rest()) {
    if (input != nullptr) span_ = input->read_span(scene_.accessors());
  }

  /// Writes only those channels in which an earlier copy of the clip is out of bounds. It returns
  /// false, and does nothing, if the copy differs from the input in more than those.
  bool update(const Clip& copy) {
    std::set<std::pair<NodeId, Property>> baked;
    for (const BakedTask* one : tasks_) {
      for (const Write& write : one->task->writes) {
        if (write.rotation) baked.emplace(write.node, Property::rotation);
        if (write.translation) baked.emplace(write.node, Property::translation);
      }
    }
    const auto is_baked = [&](const Channel& channel) {
      return baked.contains({channel.node, channel.property});
    };
    if (input_ != nullptr && (!is_current(copy, *input_, is_baked) ||
                              copy.read_span(scene_.accessors()).end_s != span_.end_s)) {
      return false;
    }
    earlier_.emplace(scene_, &copy, baking_.cache.rest());
    return true;
  }

  [[nodiscard]] std::vector<ChannelEdit> bake(const std::string& name) {
    constexpr std::size_t stacks_per_batch = 256;
    std::vector<Fit> batch;
    for (std::size_t i = 0; i < tasks_.size(); ++i) {
      add_fit(*tasks_[i], batch);
      if (i + 1 == tasks_.size() || batch.size() == stacks_per_batch ||
          !baking_.schedule.share_level(tasks_[i]->place, tasks_[i + 1]->place)) {
        fit_batch(batch, name);
      }
    }
    std::vector<ChannelEdit> channels;
    channels.reserve(complete_.size());
    for (ChannelEdit* channel : complete_) channels.push_back(std::move(*channel));
    std::ranges::stable_sort(channels, {}, &ChannelEdit::node);
    return channels;
  }

 private:
  struct Fit {
    std::unique_ptr<ConstraintStack> stack;
    bool is_complete = true;
    BakedTask* if_still = nullptr;  // It is set if nothing moves that the one task reads.
    std::vector<NodeSampler> untouched{};
    FittedChannels fitted{};
  };

  [[nodiscard]] std::vector<const Task*> shared_tasks() const {
    std::vector<const Task*> shared;
    for (const BakedTask* one : tasks_) {
      if (!one->is_alone) shared.push_back(one->task);
    }
    return shared;
  }

  [[nodiscard]] bool may_move(const TargetSet& set) {
    const auto moves = [&](NodeId node) { return tracks_.may_move(node); };
    const auto changes_shape = [&](NodeId member) {
      return std::ranges::any_of(scene_.hierarchy().subtree(member), [&](NodeId node) {
        return moves(node) || scene_[node].skin != none;
      });
    };
    if (set.members.size() == 1 && set.reads < Reads::geometry) return moves(set.members[0]);
    // All that a set depends on has been baked by the time that it is read.
    const auto [known, is_new] = moving_sets_.try_emplace(&set);
    if (is_new) {
      known->second = set.reads < Reads::geometry ? std::ranges::any_of(set.members, moves)
                                                  : std::ranges::any_of(set.members, changes_shape);
    }
    return known->second;
  }

  [[nodiscard]] bool is_still(const Task& task) {
    const auto moves = [&](const auto& use) { return tracks_.may_move(use.node); };
    return !earlier_ && !task.constraint().weight_over_time &&
           std::ranges::none_of(task.writes, moves) && std::ranges::none_of(task.reads, moves) &&
           (task.targets == none || !may_move(baking_.cache.plan().sets[task.targets]));
  }

  void add_fit(BakedTask& one, std::vector<Fit>& batch) {
    const bool stands = one.is_alone && is_still(*one.task);
    if (stands && one.is_right_when_still) return;
    const std::vector<const Task*> tasks =
        one.is_alone ? std::vector{one.task} : groups_.stack_up_to(*one.task);
    if (tasks.empty()) return;

    Fit& fit = batch.emplace_back(
        Fit{std::make_unique<ConstraintStack>(tasks, baking_.starts, span_, baking_.cache, tracks_),
            one.is_alone || groups_.is_complete(tasks), stands ? &one : nullptr});
    for (const Write& write : fit.stack->limb()) {
      fit.untouched.emplace_back((earlier_ ? *earlier_ : tracks_).input_tracks(write.node),
                                 baking_.cache.rest().local(write.node));
    }
  }

  void fit_batch(std::vector<Fit>& batch, const std::string& name) {
    parallel_for(batch.size(), 1, [&](std::size_t i) {
      batch[i].fitted = fit_channels(*batch[i].stack, batch[i].untouched);
    });
    for (Fit& fit : batch) {
      for (std::size_t place = 0; place < fit.untouched.size(); ++place) {
        tracks_.set_tracks(fit.stack->limb()[place].node, fit.untouched[place].tracks());
      }
      if (fit.is_complete) record_findings(*fit.stack, fit.fitted, name, baking_.results);
      if (fit.if_still != nullptr) fit.if_still->is_right_when_still = fit.fitted.edits.empty();
      for (ChannelEdit& edit : fit.fitted.edits) {
        tracks_.set_keys(edits_.emplace_back(std::move(edit)));
        if (fit.is_complete) complete_.push_back(&edits_.back());
      }
    }
    batch.clear();
  }

  const Baking& baking_;
  Scene& scene_;
  const Clip* input_;
  std::vector<BakedTask*> tasks_;
  StackGroups groups_;
  ClipTracks tracks_;
  std::optional<ClipTracks> earlier_;
  TimeSpan span_;
  std::map<const TargetSet*, bool> moving_sets_;
  std::deque<ChannelEdit> edits_;  // It holds those of unfinished stacks too.
  std::vector<ChannelEdit*> complete_;
};

std::vector<BakedTask> baked_tasks(const Baking& baking) {
  const Scene& scene = baking.cache.scene();
  std::vector<BakedTask> tasks;
  std::map<NodeId, int> counts;
  for (std::size_t place = 0; place < baking.schedule.tasks().size(); ++place) {
    const Task* task = baking.schedule.tasks()[place];
    if (!baking.starts.contains(task)) continue;
    tasks.push_back({task, place});
    ++counts[StackGroups::top_of(*task, scene)];
  }
  for (BakedTask& one : tasks) one.is_alone = counts[StackGroups::top_of(*one.task, scene)] == 1;
  return tasks;
}

ClipEdit bake_clip(const Baking& baking, const ClipTable& table, ClipTable::Index index,
                   const std::vector<BakedTask*>& tasks) {
  const std::span<const Clip> clips = baking.cache.scene().clips();
  const ClipTable::Entry& entry = table.entries()[index];
  const ClipTable::Index input = entry.original == none ? index : entry.original;
  ClipEdit edit{.name = entry.name, .is_copy = input != index};
  if (input < clips.size()) edit.clip = input;

  ClipBaker baker(baking, edit.clip ? &clips[input] : nullptr, tasks);
  if (edit.is_copy && entry.is_in_file) {
    edit.replaces = index;
    if (baker.update(clips[index])) edit = {index, entry.name};
  }
  edit.channels = baker.bake(entry.name);
  // A clip needs a channel, so one that a rule did not get to make has no copy.
  edit.is_copy &= edit.clip || !edit.channels.empty();

  for (const BakedTask* one : tasks) {
    const Task& task = *one->task;
    if (!edit.is_copy || !task.constraint().into) continue;
    const NodeId node = std::ranges::find_if(task.writes, &Write::changes)->node;
    keep_if_worst({.clip = entry.name, .is_rewritten = true}, baking.results[node]);
  }
  return edit;
}

}  // namespace

std::vector<ClipEdit> bake_clips(const Schedule& schedule, const ClipTable& table,
                                 const StartPoses& starts, SceneCache& cache, ResultLog& results) {
  const Baking baking{schedule, starts, cache, results};
  if (starts.empty()) return {};
  std::vector<BakedTask> tasks = baked_tasks(baking);
  std::vector<std::vector<BakedTask*>> by_clip(table.entries().size());
  for (BakedTask& one : tasks) {
    for (const ClipTable::Index clip : table.clips_of(one.task->constraint())) {
      by_clip[clip].push_back(&one);
    }
  }

  std::vector<ClipEdit> edits;
  for (ClipTable::Index clip = 0; clip < by_clip.size(); ++clip) {
    if (by_clip[clip].empty()) continue;
    ClipEdit edit = bake_clip(baking, table, clip, by_clip[clip]);
    if (edit.is_copy || !edit.channels.empty()) edits.push_back(std::move(edit));
  }
  return edits;
}

}  // namespace gltfaim
