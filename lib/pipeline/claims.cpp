#include "pipeline/claims.hpp"

#include <algorithm>

#include "core/atomic_file.hpp"
#include "gltf/resources.hpp"
#include "gltf/uri.hpp"
#include "pipeline/solved_scene.hpp"

namespace gltfaim {

fs::path natural_place(const fs::path& output, const Json& uri) {
  return (folder_of(output) / path_of_uri(uri.string())).lexically_normal();
}

void Claims::note(const SceneFile& scene, const Document& document) {
  const Resources resources = resources_for(scene.input, options_);
  for (const Json& uri : file_uris(document)) {
    Log unreadable;  // The scene reports that itself, when its turn comes.
    log_faults(unreadable, {}, [&] {
      std::ignore = resources.open(uri);
      claims_[natural_place(scene.output, uri)].push_back({&scene, resources.path_of(uri)});
    });
  }
}

void Claims::survey(const SceneFile& asker, const Document& document) {
  for (const SceneFile& scene : scenes_) {
    outputs_.insert(scene.output.lexically_normal());
    Log unreadable;
    log_faults(unreadable, {}, [&] {
      if (&scene == &asker) return note(scene, document);
      note(scene, Document(Blob::open(scene.input), scene.input, unreadable));
    });
  }
}

bool Claims::old_output_uses(const SceneFile& scene, const fs::path& place) {
  const auto [places, is_new] = old_places_.try_emplace(&scene);
  Log unreadable;
  log_faults(unreadable, {}, [&, &known = places->second, is_known = !is_new] {
    if (is_known) return;
    const Document old(Blob::open(scene.output), scene.output, unreadable);
    for (const Json& uri : file_uris(old)) known.insert(natural_place(scene.output, uri));
  });
  return places->second.contains(place);
}

Claims::Heir Claims::find_heir(const fs::path& place, std::span<const Claim> rivals) {
  // Another thread or shard may have put a rival's bytes there just now.
  const Content present = Blob::open(place).content();
  for (const Claim& claim : rivals) {
    if (file_holds(claim.source, present)) return {&claim, Grant::create};
  }
  for (const Claim& claim : rivals) {
    if (old_output_uses(*claim.scene, place)) return {&claim, Grant::replace};
  }
  return {};
}

Claims::Grant Claims::ask(const fs::path& place, const Content& bytes, const SceneFile& asker,
                          const Document& document) {
  std::call_once(surveyed_, [&] { survey(asker, document); });
  if (outputs_.contains(place)) return Grant::refuse;
  const auto found = claims_.find(place);
  const std::span<const Claim> rivals =
      found == claims_.end() ? std::span<const Claim>() : found->second;
  const auto agrees = [&](const Claim& claim) {
    return claim.scene == &asker || file_holds(claim.source, bytes);
  };

  const fs::file_status status = fs::symlink_status(place);
  if (!fs::exists(status))
    return rivals.empty() || agrees(rivals[0]) ? Grant::create : Grant::refuse;
  if (!fs::is_regular_file(status)) return Grant::refuse;

  const std::lock_guard lock(mutex_);
  if (real_inputs_.empty()) {
    for (const SceneFile& scene : scenes_) real_inputs_.insert(real_path(scene.input));
    for (const auto& [wanted, claims] : claims_) {
      for (const Claim& claim : claims) real_inputs_.insert(real_path(claim.source));
    }
  }
  if (real_inputs_.contains(real_path(place))) return Grant::refuse;
  if (rivals.empty()) return old_output_uses(asker, place) ? Grant::replace : Grant::refuse;

  auto heir = heirs_.find(place);
  if (heir == heirs_.end()) heir = heirs_.emplace(place, find_heir(place, rivals)).first;
  const auto [claim, grant] = heir->second;
  return claim != nullptr && agrees(*claim) ? grant : Grant::refuse;
}

}  // namespace gltfaim
