#include "summary.hpp"

#include <fmt/format.h>

#include "core/text.hpp"
#include "report/results.hpp"

namespace gltfaim::tool {

Summary::Summary(const Run& run, std::size_t scene_count, Console& console)
    : run_(run),
      console_(console),
      scene_count_(scene_count),
      rule_diagnostics_(run.rules.log().diagnostics().size()) {
  if (run.rules.log().error_count() > 0) verdict_ = Verdict::failed;
}

std::size_t Summary::most_named(bool is_check, bool is_batch) {
  if (is_check) return std::numeric_limits<std::size_t>::max();
  return is_batch ? 0 : 30;
}

std::string Summary::closing_line(const SceneResult& scene) const {
  const std::string share = fmt::format("{}: {} of {}", scene.input.native(), scene.changed_count,
                                        counted(scene.source_count, "node"));
  if (run_.is_check) return share + " off target";
  if (scene.status == SceneStatus::failed)
    return share + " would change; not written, because of --strict";
  if (scene.output.empty()) return share + " would change";
  if (run_.destination.in_place) return share + " changed";
  return fmt::format("{} changed, written to {}", share, scene.output.native());
}

void Summary::add(const SceneResult& scene) {
  const bool is_batch = scene_count_ > 1;
  verdict_ = std::max(verdict_, scene.verdict);
  changed_ += scene.status == SceneStatus::changed ? 1 : 0;
  failed_ += scene.status == SceneStatus::failed ? 1 : 0;
  console_.show(std::span(scene.diagnostics).subspan(rule_diagnostics_),
                is_batch ? scene.input.native() : "");
  console_.note(fmt::format("{}: {}", scene.input.native(), name_of(scene.status)));

  if (scene.verdict != Verdict::failed) {
    std::size_t named = 0;
    for (const NodeResult& node : scene.nodes) {
      if (!node.changed || named == most_named(run_.is_check, is_batch)) continue;
      ++named;
      const std::string change = describe_change(node, run_.is_check);
      console_.result(run_.is_check
                          ? fmt::format("{}: {} (rule {})", scene.input.native(), change, node.rule)
                          : change);
    }
    if (named > 0 && named < scene.changed_count)
      console_.result(fmt::format("and {} more", scene.changed_count - named));
    if (!is_batch || (!run_.is_check && scene.status != SceneStatus::unchanged))
      console_.result(closing_line(scene));
  }
  if (is_batch) console_.progress(++done_, scene_count_);
}

Verdict Summary::close() {
  if (scene_count_ == 1) return verdict_;
  const bool writes = run_.destination.in_place || !run_.destination.folder.empty();
  console_.result(fmt::format(
      "{}: {} {}, {} {}, {} failed", counted(scene_count_, "scene"), changed_,
      run_.is_check ? "off target"
      : writes      ? "changed"
                    : "would change",
      scene_count_ - changed_ - failed_, run_.is_check ? "passed" : "unchanged", failed_));
  return verdict_;
}

}  // namespace gltfaim::tool
