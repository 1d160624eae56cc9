#include "bake/edited_clip.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "bake/channels.hpp"
#include "core/error.hpp"
#include "core/text.hpp"

namespace gltfaim {
namespace {

[[noreturn]] void refuse_clip(const std::string& name, Scene& scene, const Edits& edits) {
  std::vector<std::string_view> known;
  for (const Clip& clip : scene.clips()) known.emplace_back(clip.name());
  for (const ClipEdit& edit : edits.clips) {
    if (std::ranges::count(known, edit.name) == 0) known.emplace_back(edit.name);
  }
  std::string hint = did_you_mean(name, known);
  if (hint.empty() && !known.empty()) {
    hint = "choose " + listed(known.size(), [&](std::size_t i) { return fmt::format("'{}'", known[i]); }, "or");
  }
  throw Error(scene.document().name(), fmt::format("no clip is named '{}'", name), hint);
}

/// Returns what the edits do to the clip of this name, which may be nothing.
ClipEdit edit_of(const std::string& name, Scene& scene, const Edits& edits) {
  const auto edit = std::ranges::find(edits.clips, name, &ClipEdit::name);
  if (edit != edits.clips.end()) return *edit;
  for (std::size_t index = 0; index < scene.clips().size(); ++index) {
    if (!names_clip(name, scene.clips()[index].name(), index)) continue;
    const auto of_clip = std::ranges::find(edits.clips, index, &ClipEdit::clip);
    return of_clip != edits.clips.end() ? *of_clip : ClipEdit{index, scene.clips()[index].name()};
  }
  refuse_clip(name, scene, edits);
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

EditedClip::EditedClip(const std::string& name, const Plan& plan, Scene& scene, const Edits& edits)
    : plan_(plan),
      scene_(scene),
      edits_(edits),
      edit_(edit_of(name, scene, edits)),
      rest_before_(scene),
      rest_after_(scene),
      cache_(plan, scene, rest_after_) {
  apply_rest_edits(edits, rest_after_);
  const Clip* input = edit_.clip ? &scene.clips()[*edit_.clip] : nullptr;
  if (input != nullptr) span_ = input->read_span(scene.accessors());
  std::vector<NodeId> edited;
  for (const ChannelEdit& channel : edit_.channels) edited.push_back(channel.node);
  before_.emplace(scene, input, rest_before_, Nodes());
  after_.emplace(scene, input, rest_after_, edited);
  for (const ChannelEdit& channel : edit_.channels) {
    after_->set_tracks(channel.node, with_edits(channel.node, after_->tracks(channel.node), {&channel, 1}));
    span_.end_s = std::max<double>(span_.end_s, channel.times_s.back());
  }
}

bool EditedClip::shows(const Task& task) const {
  return task.constraint().writes_rest() || task.constraint().is_solved_in(edit_.name, edit_.clip);
}

GuidePlayer::GuidePlayer(const Task& task, EditedClip& clip) : task_(task), pose_(clip.after()) {
  if (task.status != SolveStatus::solved) return;
  job_ = clip.cache_.prepare(task, clip.after(), pose_);
  solver_ = task.constraint().make_solver(job_, pose_);
  for (const Write& write : task.writes) {
    pose_.watch_frame(clip.scene()[write.node].parent);
    samplers_.emplace_back(clip.after().tracks(write.node), clip.rest_after_.local(write.node));
  }
}

std::optional<AimGuide> GuidePlayer::at(double time_s) {
  if (!solver_) return std::nullopt;
  const Scene& scene = *job_.scene;
  pose_.seek(time_s);
  std::vector<Transform> locals;
  for (NodeSampler& sampler : samplers_) locals.push_back(sampler.at(time_s));
  const Affine limb_parent = pose_.world(scene[task_.writes[0].node].parent);
  SolveInput input(pose_.world(scene[task_.source].parent),
                   locals[place_in(task_.writes, task_.source)], task_.constraint());
  if (task_.is_limb()) {
    input.limb = locals;
    input.limb_parent = &limb_parent;
  }
  solver_->start_from(input);
  const Solved<SolveResult>& result = solver_->solve();
  return result ? std::optional(result->guide) : std::nullopt;
}

}  // namespace gltfaim
