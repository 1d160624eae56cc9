#include "transform/bake.hpp"

#include <algorithm>
#include <deque>
#include <map>

#include <fmt/format.h>

#include "core/parallel.hpp"
#include "transform/channels.hpp"
#include "transform/clip_conflicts.hpp"

namespace gltfaim {
namespace {

/// The scene's clips, and then those that `turn-toward` rules add; all with no channel yet.
std::vector<ClipEdit> list_clips(const Order& order, Scene& scene) {
  std::vector<ClipEdit> clips;
  for (const Clip& clip : scene.clips()) clips.push_back({clips.size(), clip.name()});
  for (const Task* task : order.tasks()) {
    if (!task->settings().has_own_clip()) continue;
    const std::string& name = task->settings().turning.clip;
    if (std::ranges::find(clips, name, &ClipEdit::name) == clips.end())
      clips.push_back({.name = name});
  }
  return clips;
}

class ClipBaker {
 public:
  ClipBaker(ClipEdit& edit, const Starts& starts, Workshop& workshop, Ledger& ledger)
      : edit_(edit),
        starts_(starts),
        workshop_(workshop),
        scene_(workshop.scene()),
        ledger_(ledger),
        clip_(edit.clip ? &scene_.clips()[*edit.clip] : nullptr) {}

  void bake(const Order& order) {
    constexpr std::size_t chains_per_batch = 256;
    std::vector<NodeId> sources;
    for (const Task* task : order.tasks()) {
      if (!is_baked(*task)) continue;
      tasks_of_[task->source].push_back(task);
      sources.push_back(task->source);
    }
    if (sources.empty()) return;
    if (clip_ != nullptr) span_ = clip_->read_span(scene_.accessors());
    ClipTracks timeline(scene_, clip_, workshop_.rest(), sources);
    order.for_each_batch(chains_per_batch, [&](Tasks batch) { bake_batch(batch, timeline); });
    std::ranges::stable_sort(edit_.channels, {}, &ChannelEdit::node);
  }

 private:
  [[nodiscard]] bool is_baked(const Task& task) const {
    return starts_.contains(&task) && is_solved_in(task.settings(), edit_.name, edit_.clip);
  }

  // All tasks of a node are fitted as one, so that their errors do not add up. One that moves the
  // origin is also fitted as soon as it is due, since other nodes may aim at that origin.
  void bake_batch(Tasks batch, ClipTracks& timeline) {
    std::deque<Chain> chains;
    std::vector<NodeSampler> untouched;
    for (const Task* task : batch) {
      if (!is_baked(*task)) continue;
      const std::vector<const Task*>& all = tasks_of_[task->source];
      if (task != all.back() && !task->settings().moves()) continue;
      const Tasks so_far(all.begin(), std::ranges::find(all, task) + 1);
      chains.emplace_back(so_far, starts_.at(all[0]), span_, workshop_, timeline);
      untouched.emplace_back(timeline.input_tracks(task->source),
                             workshop_.rest().local(task->source));
    }
    std::vector<FittedChannels> fitted(chains.size());
    std::vector<NodeTracks> baked(chains.size());
    parallel_for(chains.size(), 1, [&](std::size_t i) {
      fitted[i] = fit_channels(chains[i], untouched[i]);
      baked[i] = with_edits(untouched[i].tracks(), fitted[i].edits);
    });

    for (std::size_t i = 0; i < chains.size(); ++i) {
      const Task& task = chains[i].last_task();
      timeline.set_tracks(task.source, std::move(baked[i]));
      if (&task == tasks_of_[task.source].back()) commit(chains[i], fitted[i]);
    }
  }

  void commit(const Chain& chain, FittedChannels& fitted) {
    const Task& task = chain.last_task();
    Outcome& outcome = ledger_[task.source];
    for (const auto& [missing, miss] : fitted.misses) {
      if (!ledger_.has_missed(*missing))
        ledger_.add_miss(*missing, miss, fmt::format(" in the clip '{}'", edit_.name));
    }
    if (!fitted.stray) return;
    if (!fitted.edits.empty() && scene_[task.source].local.is_sheared()) {
      task.rule->at.fail(
          fmt::format(
              "{} has a sheared matrix, and glTF animates only translation, rotation and scale",
              scene_.label(task.source)),
          "put it under a new parent node, and turn that");
    }
    if (fitted.missed_s > std::min(2.0, (span_.end_s - span_.start_s) / 2) &&
        !fitted.edits.empty() && !chain.sets_length()) {
      ledger_.add_gap(task, edit_.name, fitted.missed_s);
    }
    std::ranges::move(fitted.edits, std::back_inserter(edit_.channels));

    outcome.is_limited |= chain.was_limited();
    outcome.residual_rad = std::max(outcome.residual_rad, fitted.residual_rad);
    fitted.stray->clip = edit_.name;
    const auto gravity = [](const Stray& stray) {
      return std::pair(stray.is_rewritten, stray.angle_rad);
    };
    if (!outcome.stray || gravity(*fitted.stray) > gravity(*outcome.stray)) {
      outcome.stray = std::make_unique<Stray>(std::move(*fitted.stray));
    }
  }

  ClipEdit& edit_;
  const Starts& starts_;
  Workshop& workshop_;
  Scene& scene_;
  Ledger& ledger_;
  const Clip* clip_;
  TimeSpan span_;
  std::map<NodeId, std::vector<const Task*>> tasks_of_;
};

}  // namespace

std::vector<ClipEdit> bake_clips(const Order& order, const Starts& starts, Workshop& workshop,
                                 Ledger& ledger) {
  if (starts.empty()) return {};
  std::vector<ClipEdit> clips = list_clips(order, workshop.scene());
  for (ClipEdit& clip : clips) ClipBaker(clip, starts, workshop, ledger).bake(order);
  std::erase_if(clips, [](const ClipEdit& clip) { return clip.channels.empty(); });
  return clips;
}

}  // namespace gltfaim
