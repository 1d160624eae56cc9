#pragma once

#include <mutex>
#include <unordered_map>
#include <unordered_set>

#include "gltf/document.hpp"
#include "gltfaim/gltfaim.hpp"
#include "pipeline/scene_list.hpp"

namespace gltfaim {

/// Returns where a file URI leads from an output, if nothing about it is changed.
[[nodiscard]] fs::path natural_place(const fs::path& output, const Json& uri);

/// Decides which bytes a resource's place in the output gets when several want it. It goes by the
/// sorted list of all scenes, so every thread and every shard of a run decides alike.
class OutputPaths {
 public:
  OutputPaths(std::span<const SceneFile> scenes, const Options& options)
      : scenes_(scenes), options_(options) {}

  enum class Grant { create, replace, refuse };
  /// Decides on bytes that `place` does not hold yet. `asker` is one of the scenes, and `document`
  /// is its input. The first call reads the URIs of all the others.
  [[nodiscard]] Grant ask(const fs::path& place, const Content& bytes, const SceneFile& asker,
                          const Document& document);

 private:
  struct Request {
    const SceneFile* scene;
    fs::path source;
  };

  /// An occupied place is to hold this request's bytes. It is null if the file is not the run's.
  struct Owner {
    const Request* request = nullptr;
    Grant grant = Grant::refuse;
  };

  [[nodiscard]] Owner find_owner(const fs::path& place, std::span<const Request> competing);
  void survey(const SceneFile& asker, const Document& document);
  void note(const SceneFile& scene, const Document& document);
  [[nodiscard]] bool old_output_uses(const SceneFile& scene, const fs::path& place);

  std::span<const SceneFile> scenes_;
  const Options& options_;
  std::once_flag surveyed_;
  std::unordered_map<std::string, std::vector<Request>> requests_;
  std::unordered_set<std::string> outputs_;
  std::mutex mutex_;
  std::unordered_set<std::string> real_inputs_;  // It holds scenes and their resources.
  std::unordered_map<const SceneFile*, std::unordered_set<std::string>> old_places_;
  std::unordered_map<std::string, Owner> owners_;
};

}  // namespace gltfaim
