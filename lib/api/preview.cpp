#include "gltfaim/preview.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "api/rules_access.hpp"
#include "core/error.hpp"
#include "core/limits.hpp"
#include "pipeline/preview_run.hpp"
#include "pipeline/scene_list.hpp"

namespace gltfaim {
namespace {

void check_picture(const PreviewOptions& picture, bool is_sheet) {
  const auto refuse_if = [](bool is_wrong, const std::string& message) {
    if (is_wrong) throw Error("gltfaim", message);
  };
  refuse_if(picture.camera && picture.view,
            "--camera and --view each say where to look from; give one");
  refuse_if(picture.time_s && picture.frames > 0,
            "--time is one moment and --frames the whole clip; give one");
  refuse_if(picture.time_s && !(*picture.time_s >= 0), "--time takes a number from 0 up");
  refuse_if(is_sheet && picture.frames > 0,
            "--frames takes one scene, and not a folder or several");
  refuse_if(picture.frames > limits::preview_frames,
            fmt::format("a film strip has at most {} frames", limits::preview_frames));
}

/// Returns the folder that holds all of the scenes, whose names can then go without it.
fs::path common_folder(std::span<const SceneFile> scenes) {
  fs::path folder = scenes[0].input.parent_path();
  for (const SceneFile& scene : scenes) {
    const fs::path own = scene.input.parent_path();
    fs::path shared;
    for (auto a = folder.begin(), b = own.begin(); a != folder.end() && b != own.end() && *a == *b;
         ++a, ++b) {
      shared /= *a;
    }
    folder = shared;
  }
  return folder;
}

class Previewer {
 public:
  Previewer(const Rules& rules, const PreviewOptions& picture, const Options& options)
      : rules_(rules), picture_(picture), options_(options) {
    result_.diagnostics = rules.diagnostics();
  }

  [[nodiscard]] PreviewResult draw(const std::vector<InputFile>& inputs) && {
    Log log;
    log_faults(log, "gltfaim", [&] {
      if (inputs.empty()) throw Error("gltfaim", "no scene is given");
      const bool is_sheet = inputs.size() > 1 || (!inputs[0].bytes && is_folder(inputs[0].path));
      check_picture(picture_, is_sheet);
      if (is_sheet) return draw_sheet(list_scenes(inputs, {}));
      draw_scene(inputs[0], [&](PreviewRun& run) { result_.png = run.draw(); });
    });
    std::ranges::move(log.diagnostics(), std::back_inserter(result_.diagnostics));

    const auto has = [&](Severity severity) {
      return std::ranges::count(result_.diagnostics, severity, &Diagnostic::severity) > 0;
    };
    const bool is_withheld = options_.strict && has(Severity::warning);
    result_.verdict = has(Severity::error) ? Verdict::failed
                      : is_withheld        ? Verdict::violated
                                           : Verdict::passed;
    if (is_withheld) result_.png.clear();
    return std::move(result_);
  }

 private:
  /// Returns the scene's diagnostics, which last until the next call.
  std::span<Diagnostic> draw_scene(const InputFile& input, FunctionRef<void(PreviewRun&)> paint) {
    Log log;
    log_faults(log, scene_name(input.path), [&] {
      PreviewRun run(input, RulesAccess::set(rules_), picture_, options_, log);
      if (!run.ok()) return;
      run.list_files(result_.files);
      paint(run);
      result_.changed_count += run.changed_count();
      ++result_.scene_count;
    });
    const std::size_t known = result_.diagnostics.size();
    std::ranges::move(log.diagnostics(), std::back_inserter(result_.diagnostics));
    return std::span(result_.diagnostics).subspan(known);
  }

  void draw_sheet(const std::vector<SceneFile>& scenes) {
    if (!rules_.ok()) return;
    if (scenes.size() > limits::preview_scenes) {
      throw Error("gltfaim",
                  fmt::format("a contact sheet holds at most {} scenes, and there are {}",
                              limits::preview_scenes, scenes.size()),
                  "draw a sheet for each subfolder");
    }
    ContactSheet sheet(scenes.size());
    const fs::path folder = common_folder(scenes);
    for (const SceneFile& scene : scenes) {
      const fs::path& path = scene.input;
      const std::string name = (folder.empty() ? path : path.lexically_relative(folder)).string();
      const std::size_t drawn = result_.scene_count;
      const std::span<Diagnostic> faults =
          draw_scene({path}, [&](PreviewRun& run) { run.draw_into(sheet, name); });
      if (result_.scene_count == drawn) {
        sheet.add_failure(
            name, std::ranges::find(faults, Severity::error, &Diagnostic::severity)->message);
      }
      for (Diagnostic& fault : faults) {
        if (!fault.where.starts_with(path.string()))
          fault.message += fmt::format(" (in {})", path.string());
      }
    }
    if (result_.scene_count > 0) result_.png = sheet.finish();
  }

  const Rules& rules_;
  const PreviewOptions& picture_;
  const Options& options_;
  PreviewResult result_;
};

}  // namespace

PreviewResult preview(const std::vector<InputFile>& scenes, const Rules& rules,
                      const PreviewOptions& picture, const Options& options) {
  return Previewer(rules, picture, options).draw(scenes);
}

}  // namespace gltfaim
