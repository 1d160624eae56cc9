#pragma once

#include <map>

#include "core/atomic_file.hpp"
#include "gltf/export.hpp"
#include "pipeline/output_paths.hpp"
#include "scene/scene.hpp"

namespace gltfaim {

/// This writes the files that must lie beside one output for it to open. It chooses their places
/// while the scene is exported, and writes them only when told to.
class ResourceWriter final : public Links {
 public:
  /// Nothing is placed outside `root` or, if that is empty, the output's own folder. It is an
  /// `Error` if a link leads the output itself out of `root`.
  ResourceWriter(const SceneFile& file, const Scene& scene, fs::path root, bool by_reference,
                 OutputPaths& paths, Log& log);

  std::optional<std::string> relink(const Json& uri) override;
  std::string link_binary(Content binary) override;

  /// Returns false if another process has taken one of the places since it was chosen.
  [[nodiscard]] bool write() const;

 private:
  struct PendingFile {
    /// Opening is put off, since a scene may have more files than we may hold open.
    std::function<Content()> open;
    Existing existing;
  };

  [[nodiscard]] bool may_write(const fs::path& place);
  /// Returns `wanted`, or a name made of the bytes' hash where that is not to be had.
  [[nodiscard]] fs::path choose_place(const fs::path& wanted, std::function<Content()> open,
                                      bool is_taken = false);
  [[nodiscard]] std::string uri_of_place(const fs::path& place) const;

  const SceneFile& file_;
  const Scene& scene_;
  fs::path root_;
  bool by_reference_;
  OutputPaths& paths_;
  Log& log_;
  std::optional<fs::path> real_folder_;
  std::map<fs::path, PendingFile> pending_;
};

}  // namespace gltfaim
