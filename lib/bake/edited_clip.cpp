#include "bake/edited_clip.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "bake/path.hpp"
#include "core/error.hpp"
#include "core/text.hpp"

namespace gltfaim {
namespace {

ClipTable::Index index_of(const std::string& name, const ClipTable& clips, const Scene& scene) {
  const std::vector<ClipTable::Index> found = clips.named(name);
  if (!found.empty()) return std::ranges::min(found);
  std::vector<std::string_view> known;
  for (const ClipTable::Entry& entry : clips.entries()) known.emplace_back(entry.name);
  std::string hint = did_you_mean(name, known);
  if (hint.empty() && !known.empty()) {
    hint = "choose " +
           listed(
               known.size(), [&](std::size_t i) { return fmt::format("'{}'", known[i]); }, "or");
  }
  throw Error(scene.document().name(), fmt::format("no clip is named '{}'", name), hint);
}

/// Returns what the edits do to a clip, which may be nothing.
ClipEdit edit_of(ClipTable::Index index, const ClipTable& clips, const Edits& edits) {
  const ClipTable::Entry& entry = clips.entries()[index];
  const bool is_copy = entry.original != none;
  std::optional<std::size_t> input;
  if (is_copy || entry.is_in_file) input = is_copy ? entry.original : index;
  const auto edit = std::ranges::find_if(edits.clips, [&](const ClipEdit& one) {
    return one.clip == input && one.is_copy == is_copy && one.name == entry.name;
  });
  return edit != edits.clips.end() ? *edit : ClipEdit{input, entry.name};
}

}  // namespace

void apply_rest_edits(const Edits& edits, RestPose& pose) {
  for (const NodeEdit& edit : edits.nodes) pose.place(edit.node, edit.placement);
  for (const InstanceEdit& edit : edits.instances) {
    std::vector<Transform>& instances = pose.instances(edit.node);
    for (std::size_t i = 0; 4 * i < edit.rotations.size(); ++i) {
      const float* v = &edit.rotations[4 * i];
      instances[i].placement.rotation = normalize(quat_from_xyzw({v[0], v[1], v[2], v[3]}));
    }
    for (std::size_t i = 0; 3 * i < edit.translations.size(); ++i) {
      const float* v = &edit.translations[3 * i];
      instances[i].placement.translation = {v[0], v[1], v[2]};
    }
  }
}

EditedClip::EditedClip(const std::string& name, const Plan& plan, const ClipTable& clips,
                       Scene& scene, const Edits& edits)
    : plan_(plan),
      clips_(clips),
      scene_(scene),
      edits_(edits),
      index_(index_of(name, clips, scene)),
      edit_(edit_of(index_, clips, edits)),
      rest_before_(scene),
      rest_after_(scene),
      cache_(plan, scene, rest_after_) {
  apply_rest_edits(edits, rest_after_);
  const Clip* input = edit_.clip ? &scene.clips()[*edit_.clip] : nullptr;
  if (input != nullptr) span_ = input->read_span(scene.accessors());
  before_.emplace(scene, input, rest_before_);
  after_.emplace(scene, input, rest_after_);
  for (const ChannelEdit& channel : edit_.channels) {
    after_->set_keys(channel);
    span_.end_s = std::max<double>(span_.end_s, channel.times_s.back());
  }
}

bool EditedClip::shows(const Task& task) const {
  return task.constraint().writes_rest() || clips_.solves(task.constraint(), index_);
}

GuidePlayer::GuidePlayer(const Task& task, EditedClip& clip)
    : pose_({task.writes.begin(), task.writes.end()}, clip.scene(), clip.after(), clip.span()) {
  if (task.status != SolveStatus::solved) return;
  std::vector<NodeSampler> motions;
  for (const Write& write : task.writes) {
    motions.emplace_back(clip.after().tracks(write.node), clip.rest_after_.local(write.node));
  }
  pose_.start_from(std::move(motions));
  layer_.emplace(clip.cache_.prepare(task, clip.after(), pose_.scene_pose()), pose_);
  const Constraint& constraint = task.constraint();
  if (constraint.travels && !layer_->follow(trace_travel(*layer_, constraint.max_error_rad))) {
    layer_.reset();
  }
}

std::optional<AimGuide> GuidePlayer::at(double time_s) {
  if (!layer_ || !layer_->seek_input(time_s)) return std::nullopt;
  const std::optional<Track>& weight = layer_->task().constraint().weight_over_time;
  if (std::size_t cursor = 0; weight && weight->vector_at(time_s, cursor).x == 0) {
    return std::nullopt;
  }
  const Solved<SolveResult>& result = layer_->solve(layer_->input());
  return result ? std::optional(result->guide) : std::nullopt;
}

}  // namespace gltfaim
