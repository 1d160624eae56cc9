#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "support/asset.hpp"

namespace gltfaim::test {

/// A vertex that follows one joint. Its place is in the world, at rest.
struct SkinVertex {
  std::size_t joint;
  Vec3 at;
};

/// Binds a skin to the joints as they rest. `bind_space` takes the world into the mesh's own space.
void add_skin(Asset& asset, const std::vector<std::size_t>& joints,
              const std::vector<SkinVertex>& vertices, const Quat& bind_space = no_turn);

struct Humanoid {
  /// With a seed, each bone has random local axes. Without, they are the world's.
  std::optional<std::uint64_t> seed{};
  Quat bind_space = no_turn;
  bool has_toes = true;
  bool swaps_sides = false;
};

/// Builds a character with Unity's bone names below a plain node "Body". It stands on y = 0 in a
/// T-pose and faces +z. Its legs are straight and 0.8 long, its arms 0.6, and its head is 1.6 high.
[[nodiscard]] Asset humanoid(const Humanoid& options = {});

}  // namespace gltfaim::test
