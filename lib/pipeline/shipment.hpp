#pragma once

#include <map>

#include "core/atomic_file.hpp"
#include "gltf/export.hpp"
#include "pipeline/output_paths.hpp"
#include "scene/scene.hpp"

namespace gltfaim {

/// The files that must lie beside one output for it to open. It chooses their places while the
/// scene is exported, and writes them only when told to.
class Shipment final : public Links {
 public:
  /// Nothing is placed outside `root` or the output's own folder.
  Shipment(const SceneFile& file, const Scene& scene, fs::path root, bool by_reference,
           OutputPaths& claims, Log& log)
      : file_(file),
        scene_(scene),
        root_(std::move(root)),
        by_reference_(by_reference),
        claims_(claims),
        log_(log) {}

  std::optional<std::string> relink(const Json& uri) override;
  std::string link_binary(Content binary) override;

  /// False if another process has taken one of the places since it was chosen.
  [[nodiscard]] bool write() const;

 private:
  struct Parcel {
    std::function<Content()>
        open;  // Deferred, since a scene may have more files than we may hold open.
    Existing existing;
  };

  [[nodiscard]] bool may_write(const fs::path& place);
  /// Returns `wanted`, or a name made of the bytes' hash where that is not to be had.
  [[nodiscard]] fs::path choose_place(const fs::path& wanted, std::function<Content()> open,
                                      bool is_taken = false);
  [[nodiscard]] std::string uri_of_place(const fs::path& place) const;
  void warn_if_missing(const Json& uri) const;

  const SceneFile& file_;
  const Scene& scene_;
  fs::path root_;
  bool by_reference_;
  OutputPaths& claims_;
  Log& log_;
  std::optional<fs::path> real_folder_;
  std::map<fs::path, Parcel> parcels_;
};

}  // namespace gltfaim
