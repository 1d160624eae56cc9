#pragma once

#include "pipeline/run.hpp"

namespace gltfaim {

/// Every `count`-th scene, starting with the `index`-th, from 0.
struct Shard {
  std::size_t index = 0;
  std::size_t count = 1;

  [[nodiscard]] std::size_t share_of(std::size_t scenes) const {
    return (scenes + count - 1 - index) / count;
  }
};

/// Runs a shard's scenes on up to `jobs` threads, or one for each core if that is 0. Each thread
/// holds one scene at a time. `deliver` gets the results one by one, in the order of the list.
void run_batch(const Run& run, std::span<const SceneFile> scenes, const Shard& shard, int jobs,
               FunctionRef<void(SceneResult&&)> deliver);

}  // namespace gltfaim
