#include "pipeline/preview_run.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/error.hpp"
#include "core/text.hpp"
#include "modes/modes.hpp"
#include "pipeline/scene_list.hpp"
#include "preview/film_strip.hpp"
#include "rules/matcher.hpp"

namespace gltfaim {
namespace {

/// Returns where the rules change playback most, in one clip or in any. It may be null.
const PlaybackError* largest_change(const Solution& solution, const std::string* clip) {
  const PlaybackError* worst = nullptr;
  for (const Outcome& outcome : solution.outcomes) {
    const PlaybackError* error = outcome.playback_error.get();
    if (!outcome.is_rewritten() || (clip != nullptr && error->clip != *clip)) continue;
    if (worst == nullptr || error->angle_rad > worst->angle_rad) worst = error;
  }
  return worst;
}

}  // namespace

PreviewRun::PreviewRun(const InputFile& input, const RuleSet& rules, const PreviewOptions& picture,
                       const Options& options, Log& log)
    : input_(input),
      picture_(picture),
      log_(log),
      solved_(open_input(input), input.path, rules, options, log) {
  const NodeId camera = picture.camera ? find_camera() : none;
  if (log.error_count() + rules.log().error_count() > 0) return;
  const Solution& solution = solved_.solution;
  for (const Outcome& outcome : solution.outcomes) {
    if (outcome.is_changed()) changed_.push_back(outcome.node);
  }
  if (const std::optional<std::string> name = choose_clip()) {
    solved_.clips->read_file_clips();
    clip_.emplace(*name, solved_.plan, *solved_.clips, solved_.scene, solution.edits);
    for (const double time_s : choose_times()) poses_.emplace_back(*clip_, time_s);
  } else {
    poses_.emplace_back(solved_.plan, solved_.scene, solution.edits);
  }
  for (PreviewPoses& poses : poses_) moments_.push_back(&poses);
  preview_ = {moments_,    !rules.rules().empty(), changed_, clip_ ? clip_->name() : "", camera,
              picture.view};
}

/// Returns nothing for the rest pose.
std::optional<std::string> PreviewRun::choose_clip() {
  if (picture_.clip) return picture_.clip;
  if (const PlaybackError* change = largest_change(solved_.solution, nullptr)) return change->clip;
  if (!picture_.time_s && picture_.frames == 0) return std::nullopt;
  const std::span<const Clip> clips = solved_.scene.clips();
  if (clips.size() == 1) return clips[0].name();
  const std::string& scene = solved_.scene.document().name();
  if (clips.empty())
    throw Error(scene, "the scene has no clip to show", "leave out --time and --frames");
  throw Error(scene, fmt::format("the scene has {} clips, and the rules change none", clips.size()),
              "choose one with --clip: " +
                  listed(
                      clips.size(),
                      [&](std::size_t i) { return fmt::format("'{}'", clips[i].name()); }, "or"));
}

std::vector<double> PreviewRun::choose_times() {
  const auto [start_s, end_s] = clip_->span();
  if (picture_.frames > 0) {
    const auto steps = static_cast<double>(std::max<std::size_t>(picture_.frames, 2) - 1);
    std::vector<double> times_s;
    while (times_s.size() < picture_.frames) {
      times_s.push_back(std::lerp(start_s, end_s, static_cast<double>(times_s.size()) / steps));
    }
    return times_s;
  }
  if (!picture_.time_s) {
    const PlaybackError* change = largest_change(solved_.solution, &clip_->name());
    return {change != nullptr ? change->time_s : time_of_largest_gain(*clip_, solved_.solution)};
  }
  if (*picture_.time_s > end_s + 1e-3) {
    log_.warning("times beyond a clip", [&] {
      return Diagnostic{
          .where = "--time",
          .message = fmt::format("the clip '{}' ends at {:.4g} s, so its end is drawn",
                                 clip_->name(), end_s)};
    });
  }
  return {std::min(*picture_.time_s, end_s)};
}

/// Returns `none` once an error has been logged.
NodeId PreviewRun::find_camera() {
  Scene& scene = solved_.scene;
  RuleSet flags(mode_table());
  const Selector selector = flags.read_selector_flag("camera", *picture_.camera);
  Matcher matcher(scene, log_);
  const std::optional<Match> match = matcher.find(selector, {.namesakes = true});
  if (!match) return none;
  std::vector<NodeId> cameras;
  for (const NodeId node : match->nodes) {
    const NodeId inner = scene.wrapped_by(node) == none ? node : scene.wrapped_by(node);
    if (scene[inner].camera != none) cameras.push_back(inner);
  }
  scene.hierarchy().sort(cameras);
  if (cameras.size() == 1) return cameras[0];
  selector.at.fail(fmt::format("{} matches {}, and one is needed", to_string(selector),
                               counted(cameras.size(), "camera")),
                   "'gltfaim list' with --source '{kind: camera}' shows them all");
}

void PreviewRun::list_files(std::vector<fs::path>& files) const {
  if (input_.path.empty()) return;
  files.push_back(input_.path);
  for (const Json& uri : file_uris(solved_.scene.document())) {
    files.push_back(solved_.scene.resources().path_of(uri));
  }
}

std::string PreviewRun::draw() {
  if (picture_.frames == 0) return draw_preview(solved_.scene, preview_, log_);
  return draw_film_strip(solved_.scene, preview_, clip_->span(),
                         measure_sources(*clip_, solved_.solution), log_);
}

void PreviewRun::draw_into(ContactSheet& sheet, std::string_view name) {
  sheet.add(name, solved_.scene, preview_, log_);
}

}  // namespace gltfaim
