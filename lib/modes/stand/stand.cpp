#include "modes/stand/stand.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "constraint/scene_cache.hpp"
#include "constraint/task_binder.hpp"
#include "core/text.hpp"
#include "modes/stand/measures.hpp"
#include "rules/key_checker.hpp"
#include "rules/key_values.hpp"
#include "rules/mode_table.hpp"
#include "scene/axes.hpp"
#include "scene/skeleton.hpp"

namespace gltfaim::stand {
namespace {

/// Says whether a skin below `source` has a joint that would stay behind when it turns.
bool has_foreign_joints(NodeId source, Scene& scene) {
  if (scene.document().list("skins").empty()) return false;
  const Hierarchy& hierarchy = scene.hierarchy();
  const auto is_carried = [&](NodeId joint) { return hierarchy.contains(source, joint); };
  return std::ranges::any_of(hierarchy.subtree(source), [&](NodeId node) {
    const std::uint32_t skin = scene[node].skin;
    return skin != none && !std::ranges::all_of(scene.joints(skin), is_carried);
  });
}

/// Returns the way from the feet to the hips in the source's axes, if the skeletons that it carries
/// have feet and agree.
std::optional<Vec3> skeleton_up(NodeId source, SceneCache& cache) {
  constexpr double least_agreement = 0.9;
  Scene& scene = cache.scene();
  const RestPose& pose = cache.input();
  const std::optional<Mat3> into_source = invert(pose.world(source).linear);
  if (!into_source) return std::nullopt;

  Vec3 sum = zero;
  double count = 0;
  for (const NodeId hips : scene.hierarchy().subtree(source)) {
    if (scene.skeletons().role_of(hips) != Bone::hips) continue;
    const BoneMap& bones = scene.skeletons().containing(hips)->bones;
    if (bones[Bone::left_foot] == none || bones[Bone::right_foot] == none) continue;
    const Vec3 feet =
        (pose.origin(bones[Bone::left_foot]) + pose.origin(bones[Bone::right_foot])) / 2.0;
    sum += normalize(*into_source * (pose.origin(hips) - feet));
    count += 1;
  }
  return length(sum) > least_agreement * count ? std::optional(sum) : std::nullopt;
}

std::string subject_label(const Task& task, const Scene& scene) {
  return task.rule->source.is_model ? "the model" : scene.label(task.source);
}

void tell_of_guess(const Task& task, const UpGuess& guess, bool is_tipped, const Scene& scene,
                   Log& log) {
  const std::string up = axis_text(guess.up);
  if (guess.rival) {
    log.warning("sources with no clear up", [&] {
      return task.rule->at.describe(
          fmt::format("cannot tell which way is up for {}, so it keeps the up that it has",
                      subject_label(task, scene)),
          fmt::format("give 'up' as an axis; the likeliest are {} and {}", up,
                      axis_text(*guess.rival)));
    });
  } else if (is_tipped) {
    log.note("guesses of up", [&] {
      return task.rule->at.describe(fmt::format("guessed that {} is up for {}, because {}", up,
                                                subject_label(task, scene), guess.reason));
    });
  }
}

// clang-format off
constexpr std::array stand_keys = std::to_array<Key>({
    {"up", "AXIS|auto", "whatever is up now",
     "The local axis that ends along world +y; auto guesses it from the model.",
     R"({"anyOf": [{"const": "auto"}, "@axis"]})",
     [](Value v, Stand& s) {
       s.guesses_up = is_word(v, "auto");
       if (!s.guesses_up) s.up = read_axis(v, words("auto"));
     }},
    {"forward", "AXIS", "none",
     "The local axis that ends facing world +z; with none, the smallest turn is made.",
     R"({"anyOf": [{"const": "none"}, "@axis"]})",
     [](Value v, Stand& s) {
       if (!is_word(v, "none")) s.forward = read_axis(v, words("none"));
     }},
    {"level", "BOOL", "false", "Correct up by at most 35 degrees, so that it rests on its base.",
     "switch", [](Value v, Stand& s) { s.level = read_switch(v); }},
    {"square", "BOOL", "false",
     "Turn by at most 45 degrees, so that a rectangular footprint lies along x and z.", "switch",
     [](Value v, Stand& s) { s.square = read_switch(v); }},
    {"floor", "HEIGHT", "0", "The world height of the lowest vertex; none leaves the height.",
     R"({"anyOf": [{"type": "number"}, {"const": "none"}]})",
     [](Value v, Stand& s) {
       if (is_word(v, "none")) return s.floor.reset();
       if (!parse_number(trim(v.text()))) fail_expecting(v, "a height or none", words("none"));
       s.floor = read_number(v);
     }},
    {"center", "BOOL", "false", "Move the middle of the footprint's box to x = z = 0.", "switch",
     [](Value v, Stand& s) { s.center = read_switch(v); }},
});
// clang-format on

}  // namespace

void Stand::check(const KeyChecker& keys) const {
  Constraint::check(keys);
  keys.refuse_if(up && forward && are_parallel(*up, *forward), "forward",
                 "forward and up lie along one line");
  keys.refuse_if(limit.form == Limit::Form::yaw_pitch, "limit",
                 "a limit on yaw and pitch is for aiming", "give one number: the largest turn");
  const bool is_model = keys.rule().source.is_model;
  keys.idle_if(is_model && !pivot.is_origin(), "pivot",
               "on a whole model, which turns about its origin");
}

void Stand::bind(Task& task, TaskBinder& binder) const {
  if (has_foreign_joints(task.source, binder.scene())) task.status = foreign_joints;
}

void Stand::prepare(Job& job, SceneCache& cache) const {
  const Task& task = *job.task;
  auto& shared = cache.mode_cache<StandCache>();
  Subject& subject = shared.subjects[&task];
  job.mode_data = &subject;
  if (!needs_geometry() && !pivot_of(task).needs_geometry()) return;

  job.geometry = &cache.source_geometry(task);
  subject.measures = &shared.measures.try_emplace(job.geometry, *job.geometry).first->second;
  subject.vertices_read = &shared.vertices_read;
  if (guesses_up) subject.hints = {skeleton_up(task.source, cache), forward};
  if (task.turns_instances) {
    const std::size_t count = cache.input().instances(task.source).size();
    refuse_if_too_many(count * subject.measures->body().vertex_count(), task);
  }
}

Vec3 Stand::local_pivot(const Job& job, const Pose& /*pose*/, const Transform& /*local*/) const {
  return job.source_point(pivot_of(*job.task), up.value_or(y_axis));
}

Explanation Stand::explain(SolveStatus status, const Task& task, Scene& scene) const {
  if (status == no_geometry) {
    return {"it has no geometry", "only 'up' and 'forward' as axes, with 'floor: none', need none"};
  }
  if (status == no_volume) {
    return {"its geometry is flat, a line or a point, so it has no base",
            "give 'up' as an axis, without 'level'"};
  }
  if (status == no_footprint) return {"from above it is a point, so it has no sides to square"};
  if (status == vertical_forward) {
    return {"its 'forward' points straight up or down", "give 'up' too"};
  }
  if (status == foreign_joints) {
    return {"it has a skinned mesh whose joints lie outside it",
            "choose a source that holds the skeleton too"};
  }
  return Constraint::explain(status, task, scene);
}

void Stand::advise(const Task& task, bool is_changed, SceneCache& cache, Log& log) const {
  const Subject& subject = cache.mode_cache<StandCache>().subjects[&task];
  if (subject.measures == nullptr) return;
  if (guesses_up && subject.measures->sides()) {
    tell_of_guess(task, guess_up(*subject.measures->sides(), subject.hints),
                  is_changed && subject.is_tipped, cache.scene(), log);
  }
  if (!subject.lacks_base) return;
  log.warning("sources with no clear base", [&] {
    return task.rule->at.describe(
        fmt::format("{} has no clear base within 35° of its underside, so it is not levelled",
                    subject_label(task, cache.scene())),
        "if it lies on its side, give 'up'; if it has no flat base, leave 'level' out");
  });
}

}  // namespace gltfaim::stand

namespace gltfaim {

Mode stand_mode() {
  return {.name = "stand",
          .make_settings = make_settings<stand::Stand>,
          .keys = {stand::stand_keys},
          .refused_keys = {"target", "pick"},
          .purpose = "Sets a whole model, or each source, upright on the floor.",
          .has_default_source = true};
}

}  // namespace gltfaim
