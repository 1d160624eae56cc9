#include "pipeline/run.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "pipeline/guides.hpp"
#include "pipeline/resource_writer.hpp"
#include "pipeline/solved_scene.hpp"
#include "report/depfile.hpp"
#include "report/explanation.hpp"
#include "report/results.hpp"

namespace gltfaim {
namespace {

class KeptLinks final : public Links {
 public:
  std::optional<std::string> relink(const Json& /*uri*/) override { return std::nullopt; }
  std::string link_binary(Content /*binary*/) override {
    throw std::logic_error("the container is kept");
  }
};

Format format_for(const SceneFile& file, const Document& document) {
  if (extension_of(file.output) == extension_of(file.input)) return document.container().format;
  return extension_of(file.output) == ".gltf" ? Format::gltf : Format::glb;
}

/// Does the work on one scene, and fills in its result.
class SceneRun {
 public:
  SceneRun(const Run& run, SceneResult& result) : run_(run), result_(result) {}

  /// Solves the scene that `open` gives, and hands it to `deliver` if nothing speaks against that.
  void go(FunctionRef<Blob()> open, FunctionRef<void(const SolvedScene&)> deliver) {
    log_faults(log_, result_.input, [&] {
      SolvedScene solved(open(), result_.input, run_.rules, run_.options, log_);
      if (run_.batch.is_check || run_.batch.destination.in_place) note_compounding(solved.plan);
      if (!result_.input.empty()) list_resources(solved.scene);
      if (has_error()) return;
      refuse_resources_for_depfile();
      list_outcomes(solved.solution, solved.scene, run_.options, run_.batch.is_check, result_);
      if (run_.options.explain || !run_.options.most_listed) {
        trace_results(solved.plan, solved.scene, solved.solution, run_.options.explain,
                      result_.nodes);
      }
      if (!is_withheld()) deliver(solved);
      if (run_.options.guides) result_.guides = list_guides(solved);
    });
    conclude();
  }

  void write(const SolvedScene& solved, const SceneFile& file, OutputPaths& paths) {
    constexpr int most_attempts = 4;
    const Document& document = solved.scene.document();
    refuse_to_replace_resource(file.output);
    for (int attempt = 0; attempt < most_attempts; ++attempt) {
      Log repeated;
      Log& log = attempt == 0 ? log_ : repeated;
      ResourceWriter writer(file, solved.scene, run_.batch.destination.folder,
                            run_.options.reference_resources, paths, log);
      const Content content =
          export_scene(document, solved.solution.edits, solved.scene.resources(),
                       format_for(file, document), writer, log);
      if (is_withheld()) return;
      if (!writer.write()) continue;
      const bool in_place = run_.batch.destination.in_place;
      if (in_place && solved.solution.edits.empty()) return;
      write_file(in_place ? real_path(file.output) : file.output, content,
                 in_place ? Existing::replace_synced : Existing::replace);
      return;
    }
    throw Error(file.output, "other files keep taking the places of this scene's resources");
  }

  void stream(const SolvedScene& solved) {
    const Document& document = solved.scene.document();
    KeptLinks links;
    const Content content = export_scene(document, solved.solution.edits, solved.scene.resources(),
                                         document.container().format, links, log_);
    if (!is_withheld()) content.emit_gathered(run_.batch.destination.stream);
  }

 private:
  [[nodiscard]] bool has_error() const {
    return log_.error_count() + run_.rules.log().error_count() > 0;
  }
  [[nodiscard]] bool is_withheld() const {
    return has_error() || (run_.options.strict && (log_.has_faults() || !run_.diagnostics.empty()));
  }

  void note_compounding(const Plan& plan) {
    const Rule* last = nullptr;
    for (const Task& task : plan.tasks) {
      if (!task.compounds() || std::exchange(last, task.rule) == task.rule) continue;
      const auto describe = [&] {
        return task.rule->at.describe(
            "this rule measures its turn from the scene's present rotation, so " +
                std::string(run_.batch.is_check ? "it cannot be checked"
                                                : "each run in place turns further"),
            task.constraint().bakes()
                ? "keep the original clips with 'into: \"${clip}_Aimed\"', or say where it starts "
                  "with 'rest: identity' or 'rest: [x, y, z, w]'"
                : "say where it starts with 'rest: identity' or 'rest: [x, y, z, w]'");
      };
      run_.batch.is_check ? log_.error("rules with no 'rest'", describe)
                          : log_.warning("rules with no 'rest'", describe);
    }
  }

  void list_resources(const Scene& scene) {
    for (const Json& uri : file_uris(scene.document())) {
      fs::path path = scene.resources().path_of(uri);
      if (file_exists(path)) result_.resources.push_back(std::move(path));
    }
  }

  void refuse_resources_for_depfile() const {
    if (!run_.batch.depfile) return;
    for (const fs::path& path : result_.resources) {
      std::ignore = depfile_prerequisite(path, *run_.batch.depfile);
    }
  }

  void refuse_to_replace_resource(const fs::path& output) const {
    if (result_.resources.empty() || !file_exists(output)) return;
    const fs::path real = real_path(output);
    if (std::ranges::any_of(result_.resources,
                            [&](const fs::path& path) { return real_path(path) == real; })) {
      throw Error(output, "the output would replace a resource of its input");
    }
  }

  void conclude() {
    result_.diagnostics = run_.diagnostics;
    std::ranges::move(log_.diagnostics(), std::back_inserter(result_.diagnostics));
    if (has_error()) return;
    const bool is_changed = result_.changed_count > 0;
    result_.verdict =
        is_withheld() || (run_.batch.is_check && is_changed) ? Verdict::violated : Verdict::passed;
    if (!is_withheld()) result_.status = is_changed ? SceneStatus::changed : SceneStatus::unchanged;
  }

  const Run& run_;
  SceneResult& result_;
  Log log_;
};

}  // namespace

SceneResult run_scene(const Run& run, const SceneFile& file, OutputPaths& paths,
                      std::optional<std::string_view> bytes) {
  SceneResult result{file.input, file.output};
  SceneRun scene_run(run, result);
  scene_run.go(
      [&] {
        return open_input({file.input, bytes});
      },
      [&](const SolvedScene& solved) {
        if (run.batch.destination.stream) return scene_run.stream(solved);
        if (!file.output.empty()) scene_run.write(solved, file, paths);
      });
  return result;
}

SceneResult refused(const Run& run, const SceneFile& file, const Log& log) {
  SceneResult result{.input = file.input, .output = file.output, .diagnostics = run.diagnostics};
  std::ranges::move(log.diagnostics(), std::back_inserter(result.diagnostics));
  return result;
}

}  // namespace gltfaim
