#include "gltfaim/batch.hpp"

#include <algorithm>

#include "api/rules_access.hpp"
#include "core/error.hpp"
#include "pipeline/batch.hpp"
#include "pipeline/solved_scene.hpp"
#include "report/depfile.hpp"

namespace gltfaim {

struct Batch::State {
  Rules rules;
  BatchOptions batch;
  Options options;
  InputFile first{};
  std::vector<SceneFile> scenes{};
  Log log{};

  void plan(const std::vector<InputFile>& inputs) {
    if (batch.shard.index >= batch.shard.count || batch.jobs < 0) {
      throw Error("gltfaim", "the shard or the number of jobs is out of range");
    }
    scenes = list_scenes(inputs, batch.destination);
    if (batch.depfile) refuse_paths_for_depfile();
    // Scenes that are named one by one, as a hook or a build step names them, are only a sample.
    if (first.bytes || std::ranges::any_of(inputs, is_folder, &InputFile::path)) {
      warn_of_unused_rules(RulesAccess::set(rules), scenes, log);
    }
  }

  void refuse_paths_for_depfile() const {
    for (const fs::path& file : RulesAccess::set(rules).files()) {
      std::ignore = depfile_prerequisite(file, *batch.depfile);
    }
    for (const auto& [input, output] : scenes) {
      std::ignore = depfile_prerequisite(input, *batch.depfile);
      std::ignore = depfile_target(output, *batch.depfile);
    }
  }
};

Batch::Batch(const std::vector<InputFile>& inputs, Rules rules, BatchOptions batch,
             Options options) {
  if (batch.is_check) batch.destination = {};
  State state{std::move(rules), std::move(batch), std::move(options)};
  if (!inputs.empty()) state.first = inputs.front();
  log_faults(state.log, "gltfaim", [&] { state.plan(inputs); });
  state_ = std::make_shared<const State>(std::move(state));
}

bool Batch::ok() const { return state_->log.error_count() == 0; }

std::vector<Diagnostic> Batch::diagnostics() const {
  std::vector<Diagnostic> all = state_->rules.diagnostics();
  std::ranges::move(state_->log.diagnostics(), std::back_inserter(all));
  return all;
}

const std::vector<SceneFile>& Batch::scenes() const { return state_->scenes; }

std::size_t Batch::size() const {
  const auto [index, count] = state_->batch.shard;
  return ok() && index < scenes().size() ? (scenes().size() - index - 1) / count + 1 : 0;
}

void Batch::run(const std::function<void(SceneResult&&)>& deliver) const {
  const State& state = *state_;
  const Run run{RulesAccess::set(state.rules), state.options, state.batch, diagnostics()};
  if (!ok()) return deliver(refused(run, {state.first.path}, {}));
  if (!state.first.bytes) return run_batch(run, state.scenes, deliver);
  OutputPaths paths(state.scenes, state.options);
  if (size() > 0) deliver(run_scene(run, state.scenes[0], paths, state.first.bytes));
}

}  // namespace gltfaim
