#include "gltfaim/gltfaim.hpp"

#include "pipeline/run.hpp"
#include "pipeline/solved_scene.hpp"

namespace gltfaim {

struct RulesAccess {
  static const RuleSet& set(const Rules& rules) { return *rules.set_; }
};

namespace {

SceneResult run_one(const Run& run, const fs::path& input) {
  Log log;
  std::vector<SceneFile> scenes;
  log_faults(log, input, [&] {
    std::ignore = Blob::open(input);  // Refuses a folder, which would be searched.
    scenes = list_scenes({&input, 1}, run.destination);
  });
  if (scenes.empty()) return refused(run, {input, run.destination.file}, log);
  OutputPaths paths(scenes, run.options);
  return run_scene(run, scenes[0], paths);
}

}  // namespace

Rules Rules::from_files(const std::vector<fs::path>& paths) {
  auto set = std::make_shared<RuleSet>();
  for (const fs::path& path : paths) set->add_file(path);
  return Rules(std::move(set));
}

Rules Rules::from_text(std::string yaml, std::string name) {
  auto set = std::make_shared<RuleSet>();
  set->add_text(std::move(name), std::move(yaml));
  return Rules(std::move(set));
}

Rules Rules::from_keys(const std::vector<std::pair<std::string, std::string>>& keys) {
  auto set = std::make_shared<RuleSet>();
  set->add_flags(keys);
  return Rules(std::move(set));
}

bool Rules::ok() const { return set_->log().error_count() == 0; }

std::vector<Diagnostic> Rules::diagnostics() const { return set_->log().diagnostics(); }

SceneResult apply_rules(const fs::path& input, const Rules& rules, const fs::path& output,
                        const Options& options) {
  return run_one({RulesAccess::set(rules), options, {.file = output}}, input);
}

SceneResult apply_in_place(const fs::path& scene, const Rules& rules, const Options& options) {
  return run_one({RulesAccess::set(rules), options, {.in_place = true}}, scene);
}

SceneResult check(const fs::path& scene, const Rules& rules, const Options& options) {
  return run_one({.rules = RulesAccess::set(rules), .options = options, .is_check = true}, scene);
}

BytesResult apply_to_bytes(std::string_view scene, const Rules& rules, const Options& options,
                           const fs::path& path) {
  return run_bytes({RulesAccess::set(rules), options}, scene, path);
}

}  // namespace gltfaim
