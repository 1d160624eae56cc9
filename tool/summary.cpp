#include "summary.hpp"

#include <fmt/format.h>

#include "core/text.hpp"
#include "gltfaim/report.hpp"

namespace gltfaim::tool {

Summary::Summary(const Batch& batch, const BatchOptions& how, Console& console)
    : how_(how), console_(console), scene_count_(batch.size()) {
  for (const Diagnostic& diagnostic : batch.diagnostics()) {
    ++shared_diagnostics_;
    if (diagnostic.severity == Severity::error) verdict_ = Verdict::failed;
  }
}

std::size_t Summary::most_named(bool is_check) {
  return is_check ? std::numeric_limits<std::size_t>::max() : 30;
}

void Summary::explain(const SceneResult& scene) {
  for (const NodeResult& node : scene.nodes) {
    if (node.explanation.empty()) continue;
    const std::string place = scene_count_ > 1 ? scene.input.native() + ": " : "";
    const std::string name = node.name.empty() ? "" : fmt::format(", '{}'", node.name);
    console_.result(fmt::format("{}node {}{}", place, node.index, name));
    for (const std::string& line : node.explanation) console_.result("  " + line);
  }
}

void Summary::name_changes(const SceneResult& scene) {
  std::size_t named = 0;
  for (const NodeResult& node : scene.nodes) {
    if (!node.changed || named == most_named(how_.is_check)) continue;
    ++named;
    const std::string change = describe_change(node, how_.is_check);
    how_.is_check ? console_.violation(scene.input, fmt::format("{} (rule {})", change, node.rule))
                  : console_.result(change);
  }
  if (named < scene.changed_count) {
    console_.result(fmt::format("and {} more", scene.changed_count - named));
  }
}

std::string Summary::closing_line(const SceneResult& scene) const {
  const std::string share = fmt::format("{}: {} of {}", scene.input.native(), scene.changed_count,
                                        counted(scene.source_count, "node"));
  if (how_.is_check) return share + " off target";
  if (scene.status == SceneStatus::failed)
    return share + " would change; not written, because of --strict";
  if (scene.output.empty()) return share + " would change";
  if (how_.destination.in_place) return share + " changed";
  if (how_.destination.stream) return share + " changed, written to standard output";
  return fmt::format("{} changed, written to {}", share, scene.output.native());
}

void Summary::add(const SceneResult& scene) {
  const bool is_batch = scene_count_ > 1;
  verdict_ = std::max(verdict_, scene.verdict);
  changed_ += scene.status == SceneStatus::changed ? 1 : 0;
  failed_ += scene.status == SceneStatus::failed ? 1 : 0;
  console_.show(std::span(scene.diagnostics).subspan(shared_diagnostics_),
                is_batch ? scene.input.native() : "");
  console_.note(fmt::format("{}: {}", scene.input.native(), name_of(scene.status)));

  if (scene.verdict != Verdict::failed) {
    explain(scene);
    if (how_.is_check || !is_batch) name_changes(scene);
    if (!is_batch || (!how_.is_check && scene.status != SceneStatus::unchanged))
      console_.result(closing_line(scene));
  }
  if (is_batch) console_.progress(++done_, scene_count_);
}

Verdict Summary::close() {
  if (scene_count_ == 1) return verdict_;
  const bool writes = how_.destination.in_place || !how_.destination.folder.empty();
  console_.result(fmt::format(
      "{}: {} {}, {} {}, {} failed", counted(scene_count_, "scene"), changed_,
      how_.is_check ? "off target"
      : writes      ? "changed"
                    : "would change",
      scene_count_ - changed_ - failed_, how_.is_check ? "passed" : "unchanged", failed_));
  return verdict_;
}

}  // namespace gltfaim::tool
