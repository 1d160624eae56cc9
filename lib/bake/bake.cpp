#include "bake/bake.hpp"

#include <algorithm>
#include <deque>
#include <map>

#include <fmt/format.h>

#include "bake/channels.hpp"
#include "core/parallel.hpp"

namespace gltfaim {
namespace {

/// Returns the scene's clips, and then those that rules make, all with no channel yet.
std::vector<ClipEdit> list_clips(const Schedule& schedule, Scene& scene) {
  std::vector<ClipEdit> clips;
  for (const Clip& clip : scene.clips()) clips.push_back({clips.size(), clip.name()});
  for (const Task* task : schedule.tasks()) {
    const std::string* name = task->constraint().own_clip();
    if (name != nullptr && std::ranges::find(clips, *name, &ClipEdit::name) == clips.end()) {
      clips.push_back({.name = *name});
    }
  }
  return clips;
}

/// Returns those of `tasks` that share a node with the last, directly or through others.
std::vector<const Task*> overlapping(Tasks tasks) {
  std::vector<const Task*> found{tasks.back()};
  const auto overlaps_found = [&](const Write& write) {
    return std::ranges::any_of(found, [&](const Task* task) {
      return place_in(task->writes, write.node) < task->writes.size();
    });
  };
  const auto is_found = [&](const Task* task) { return std::ranges::count(found, task) > 0; };
  for (std::size_t count = 0; count < found.size();) {
    count = found.size();
    for (const Task* task : tasks) {
      if (!is_found(task) && std::ranges::any_of(task->writes, overlaps_found))
        found.push_back(task);
    }
  }
  std::vector<const Task*> in_order;
  std::ranges::copy_if(tasks, std::back_inserter(in_order), is_found);
  return in_order;
}

class ClipBaker {
 public:
  ClipBaker(ClipEdit& edit, const StartPoses& starts, SceneCache& cache, ResultLog& results)
      : edit_(edit),
        starts_(starts),
        cache_(cache),
        scene_(cache.scene()),
        results_(results),
        clip_(edit.clip ? &scene_.clips()[*edit.clip] : nullptr) {}

  void bake(const Schedule& schedule) {
    constexpr std::size_t stacks_per_batch = 256;
    std::vector<NodeId> written;
    for (const Task* task : schedule.tasks()) {
      if (!is_baked(*task)) continue;
      tasks_below_[top_of(*task)].push_back(task);
      for (const Write& write : task->writes) {
        written.push_back(write.node);
        last_writers_[write.node] = task;
      }
    }
    if (written.empty()) return;
    if (clip_ != nullptr) span_ = clip_->read_span(scene_.accessors());
    ClipTracks tracks(scene_, clip_, cache_.rest(), written);
    schedule.for_each_batch(stacks_per_batch, [&](Tasks batch) { bake_batch(batch, tracks); });
    std::ranges::stable_sort(edit_.channels, {}, &ChannelEdit::node);
  }

 private:
  [[nodiscard]] bool is_baked(const Task& task) const {
    return starts_.contains(&task) && task.constraint().is_solved_in(edit_.name, edit_.clip);
  }

  /// Tasks can share a node only if this is the same for both.
  [[nodiscard]] NodeId top_of(const Task& task) const {
    NodeId top = task.writes[0].node;
    while (scene_[top].parent != task.anchor) top = scene_[top].parent;
    return top;
  }

  /// Says whether no task comes after the stack on any of its nodes.
  [[nodiscard]] bool is_complete(Tasks stack) const {
    return std::ranges::all_of(stack, [&](const Task* task) {
      return std::ranges::all_of(task->writes, [&](const Write& write) {
        return std::ranges::count(stack, last_writers_.at(write.node)) > 0;
      });
    });
  }

  // All tasks on a node are fitted as one, so that their errors do not add up. A stack is also
  // fitted before it is complete if other tasks may read a result by then: an origin, or part of a
  // limb.
  void bake_batch(Tasks batch, ClipTracks& tracks) {
    std::deque<ConstraintStack> stacks;
    std::vector<std::vector<NodeSampler>> untouched;
    std::vector<bool> are_complete;
    for (const Task* task : batch) {
      if (!is_baked(*task)) continue;
      if (task != last_writers_.at(task->source) && !task->is_limb() &&
          !task->writes[0].translation)
        continue;
      const std::vector<const Task*>& all = tasks_below_[top_of(*task)];
      const std::vector<const Task*> so_far =
          overlapping({all.begin(), std::ranges::find(all, task) + 1});
      are_complete.push_back(is_complete(so_far));
      std::vector<NodeSampler>& nodes = untouched.emplace_back();
      for (const Write& write :
           stacks.emplace_back(so_far, starts_, span_, cache_, tracks).limb()) {
        nodes.emplace_back(tracks.input_tracks(write.node), cache_.rest().local(write.node));
      }
    }
    std::vector<FittedChannels> fitted(stacks.size());
    std::vector<std::vector<NodeTracks>> baked(stacks.size());
    parallel_for(stacks.size(), 1, [&](std::size_t i) {
      fitted[i] = fit_channels(stacks[i], untouched[i]);
      for (const Write& write : stacks[i].limb()) {
        baked[i].push_back(
            with_edits(write.node, untouched[i][baked[i].size()].tracks(), fitted[i].edits));
      }
    });

    for (std::size_t i = 0; i < stacks.size(); ++i) {
      for (std::size_t place = 0; place < baked[i].size(); ++place) {
        tracks.set_tracks(stacks[i].limb()[place].node, std::move(baked[i][place]));
      }
      if (are_complete[i]) commit(stacks[i], fitted[i]);
    }
  }

  void commit(const ConstraintStack& stack, FittedChannels& fitted) {
    const Task& task = stack.last_task();
    for (const auto& [missing, status] : fitted.misses) {
      if (results_.has_missed(*missing)) continue;
      results_.add_miss(*missing, status, fmt::format(" in the clip '{}'", edit_.name));
    }
    if (fitted.errors.empty()) return;
    for (const ChannelEdit& channel : fitted.edits) refuse_shear(task, channel.node);
    if (fitted.missed_s > std::min(2.0, (span_.end_s - span_.start_s) / 2) &&
        !fitted.edits.empty() && !stack.sets_length()) {
      results_.add_gap(task, edit_.name, fitted.missed_s);
    }
    std::ranges::move(fitted.edits, std::back_inserter(edit_.channels));

    Outcome& source = results_[task.source];
    source.is_limited |= stack.was_limited();
    keep_worst(source.footing, stack.footing());
    source.residual_rad = std::max(source.residual_rad, fitted.residual_rad);
    for (std::size_t place = 0; place < fitted.errors.size(); ++place) {
      const Write& write = stack.limb()[place];
      if (write.changes()) keep_if_worst(fitted.errors[place], results_[write.node]);
    }
  }

  void refuse_shear(const Task& task, NodeId node) const {
    if (!scene_[node].local.is_sheared()) return;
    task.rule->at.fail(
        fmt::format(
            "{} has a sheared matrix, and glTF animates only translation, rotation and scale",
            scene_.label(node)),
        "put it under a new parent node, and turn that");
  }

  void keep_if_worst(PlaybackError& error, Outcome& outcome) const {
    const auto gravity = [](const PlaybackError& one) {
      return std::pair(one.is_rewritten, one.angle_rad);
    };
    if (outcome.playback_error && gravity(error) <= gravity(*outcome.playback_error)) return;
    error.clip = edit_.name;
    outcome.playback_error = std::make_unique<PlaybackError>(std::move(error));
  }

  ClipEdit& edit_;
  const StartPoses& starts_;
  SceneCache& cache_;
  Scene& scene_;
  ResultLog& results_;
  const Clip* clip_;
  TimeSpan span_;
  std::map<NodeId, std::vector<const Task*>> tasks_below_;  // The keys come from `top_of`.
  std::map<NodeId, const Task*> last_writers_;
};

}  // namespace

std::vector<ClipEdit> bake_clips(const Schedule& schedule, const StartPoses& starts,
                                 SceneCache& cache, ResultLog& results) {
  if (starts.empty()) return {};
  std::vector<ClipEdit> clips = list_clips(schedule, cache.scene());
  for (ClipEdit& clip : clips) ClipBaker(clip, starts, cache, results).bake(schedule);
  std::erase_if(clips, [](const ClipEdit& clip) { return clip.channels.empty(); });
  return clips;
}

}  // namespace gltfaim
