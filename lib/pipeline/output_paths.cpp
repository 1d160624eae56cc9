#include "pipeline/output_paths.hpp"

#include <algorithm>

#include "core/atomic_file.hpp"
#include "gltf/resources.hpp"
#include "gltf/uri.hpp"
#include "pipeline/solved_scene.hpp"

namespace gltfaim {

fs::path natural_place(const fs::path& output, const Json& uri) {
  return path_from_folder(folder_of(output), path_of_uri(uri.string())).lexically_normal();
}

void OutputPaths::note(const SceneFile& scene, const Document& document) {
  const Resources resources = resources_for(scene.input, options_);
  for (const Json& uri : file_uris(document)) {
    Log unreadable;  // The scene reports that itself, when its turn comes.
    log_faults(unreadable, {}, [&] {
      std::ignore = resources.open(uri);
      requests_[natural_place(scene.output, uri)].push_back({&scene, resources.path_of(uri)});
    });
  }
}

void OutputPaths::survey(const SceneFile& asker, const Document& document) {
  for (const SceneFile& scene : scenes_) {
    outputs_.insert(scene.output.lexically_normal());
    Log unreadable;
    log_faults(unreadable, {}, [&] {
      if (&scene == &asker) return note(scene, document);
      note(scene, Document(Blob::open(scene.input), scene.input, unreadable));
    });
  }
}

bool OutputPaths::old_output_uses(const SceneFile& scene, const fs::path& place) {
  const auto [places, is_new] = old_places_.try_emplace(&scene);
  Log unreadable;
  log_faults(unreadable, {}, [&, &known = places->second, is_known = !is_new] {
    if (is_known) return;
    const Document old(Blob::open(scene.output), scene.output, unreadable);
    for (const Json& uri : file_uris(old)) known.insert(natural_place(scene.output, uri));
  });
  return places->second.contains(place);
}

OutputPaths::Owner OutputPaths::find_owner(const fs::path& place,
                                           std::span<const Request> competing) {
  // Another thread or shard may have put a competing scene's bytes there just now.
  const Content present = Blob::open(place).content();
  for (const Request& request : competing) {
    if (file_holds(request.source, present)) return {&request, Grant::create};
  }
  for (const Request& request : competing) {
    if (old_output_uses(*request.scene, place)) return {&request, Grant::replace};
  }
  return {};
}

OutputPaths::Grant OutputPaths::ask(const fs::path& place, const Content& bytes,
                                    const SceneFile& asker, const Document& document) {
  std::call_once(surveyed_, [&] { survey(asker, document); });
  if (outputs_.contains(place)) return Grant::refuse;
  const auto found = requests_.find(place);
  const std::span<const Request> competing =
      found == requests_.end() ? std::span<const Request>() : found->second;
  const auto agrees = [&](const Request& request) {
    return request.scene == &asker || file_holds(request.source, bytes);
  };

  const os::FileKind present = os::own_status(place).kind;
  if (present == os::FileKind::missing)
    return competing.empty() || agrees(competing[0]) ? Grant::create : Grant::refuse;
  if (present != os::FileKind::regular) return Grant::refuse;

  const std::lock_guard lock(mutex_);
  if (real_inputs_.empty()) {
    for (const SceneFile& scene : scenes_) real_inputs_.insert(real_path(scene.input));
    for (const auto& [wanted, requests] : requests_) {
      for (const Request& request : requests) real_inputs_.insert(real_path(request.source));
    }
  }
  if (real_inputs_.contains(real_path(place))) return Grant::refuse;
  if (competing.empty()) return old_output_uses(asker, place) ? Grant::replace : Grant::refuse;

  auto owner = owners_.find(place);
  if (owner == owners_.end()) owner = owners_.emplace(place, find_owner(place, competing)).first;
  const auto [request, grant] = owner->second;
  return request != nullptr && agrees(*request) ? grant : Grant::refuse;
}

}  // namespace gltfaim
