#include "gltfaim/gltfaim.hpp"

#include "api/rules_access.hpp"
#include "modes/modes.hpp"
#include "pipeline/run.hpp"
#include "pipeline/solved_scene.hpp"

namespace gltfaim {
namespace {

SceneResult run_one(const fs::path& input, const Rules& rules, const BatchOptions& batch,
                    const Options& options) {
  const Run run{RulesAccess::set(rules), options, batch, rules.diagnostics()};
  Log log;
  std::vector<SceneFile> scenes;
  log_faults(log, input, [&] {
    std::ignore = Blob::open(input);  // This refuses a folder, which would be searched.
    scenes = list_scenes({&input, 1}, batch.destination);
  });
  if (scenes.empty()) return refused(run, {input, batch.destination.file}, log);
  OutputPaths paths(scenes, options);
  return run_scene(run, scenes[0], paths);
}

}  // namespace

Rules Rules::from_files(const std::vector<fs::path>& paths) {
  auto set = std::make_shared<RuleSet>(mode_table());
  for (const fs::path& path : paths) set->add_file(path);
  return Rules(std::move(set));
}

Rules Rules::from_text(std::string yaml, std::string name) {
  auto set = std::make_shared<RuleSet>(mode_table());
  set->add_text(std::move(name), std::move(yaml));
  return Rules(std::move(set));
}

Rules Rules::from_keys(const std::vector<std::pair<std::string, std::string>>& keys) {
  auto set = std::make_shared<RuleSet>(mode_table());
  set->add_flags(keys);
  return Rules(std::move(set));
}

Rules Rules::from_inputs(const std::vector<InputFile>& files,
                         const std::vector<std::pair<std::string, std::string>>& keys) {
  auto set = std::make_shared<RuleSet>(mode_table());
  for (const auto& [path, bytes] : files) {
    bytes ? set->add_text(path, std::string(*bytes)) : set->add_file(path);
  }
  if (!keys.empty()) set->add_flags(keys);
  return Rules(std::move(set));
}

bool Rules::ok() const { return set_->log().error_count() == 0; }

std::size_t Rules::size() const { return set_->rules().size(); }

std::vector<Diagnostic> Rules::diagnostics() const { return set_->log().diagnostics(); }

SceneResult apply_rules(const fs::path& input, const Rules& rules, const fs::path& output,
                        const Options& options) {
  return run_one(input, rules, {.destination = {.file = output}}, options);
}

SceneResult apply_in_place(const fs::path& scene, const Rules& rules, const Options& options) {
  return run_one(scene, rules, {.destination = {.in_place = true}}, options);
}

SceneResult check(const fs::path& scene, const Rules& rules, const Options& options) {
  return run_one(scene, rules, {.is_check = true}, options);
}

BytesResult apply_to_bytes(std::string_view scene, const Rules& rules, const Options& options,
                           const fs::path& path) {
  std::string bytes;
  bytes.reserve(scene.size() + piece_bytes);
  const auto append = [&](std::string_view piece) { bytes += piece; };
  const BatchOptions batch{.destination = {.stream = append}};
  OutputPaths no_paths({}, options);
  BytesResult result{run_scene({RulesAccess::set(rules), options, batch, rules.diagnostics()},
                               {path}, no_paths, scene)};
  if (result.ok()) result.bytes = std::move(bytes);
  return result;
}

}  // namespace gltfaim
