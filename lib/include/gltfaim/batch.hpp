#pragma once

#include <functional>

#include "gltfaim/gltfaim.hpp"

namespace gltfaim {

/// Where the scenes of a batch go. Set at most one member; with none, nothing is written.
struct Destination {
  std::filesystem::path file{};    ///< Takes one scene. Its extension picks the container.
  std::filesystem::path folder{};  ///< Mirrors the tree of each folder that is searched.
  bool in_place = false;
  /// Takes one scene piece by piece, in the input's container and with its URIs as they were.
  std::function<void(std::string_view)> stream{};
};

/// Takes every `count`-th scene of the sorted list, starting with the `index`-th, from 0.
struct Shard {
  std::size_t index = 0;
  std::size_t count = 1;
};

/// The programs that must be able to read a depfile.
enum class DepfileReader { make_and_ninja, make, ninja };

struct BatchOptions {
  /// Tests the scenes as `check` does, and ignores the destination.
  bool is_check = false;
  Destination destination{};
  Shard shard{};
  /// The most threads to use; 0 means one for each core.
  int jobs = 0;
  /// If set, a path that such a depfile cannot hold is refused before its scene is written.
  std::optional<DepfileReader> depfile{};
};

struct SceneFile {
  std::filesystem::path input{};
  /// It is empty if nothing is written, the input's path in place, and "-" for a stream.
  std::filesystem::path output{};
};

/// Applies or checks one set of rules on many scenes. Copies are cheap.
class GLTFAIM_API Batch {
 public:
  /// Searches the folders among `inputs` and gives each scene its output, but opens no scene.
  /// An input that holds its own bytes must be the only one.
  Batch(const std::vector<InputFile>& inputs, Rules rules, BatchOptions batch,
        Options options = {});

  /// Tells whether the scenes were found and can all be given an output.
  [[nodiscard]] bool ok() const;
  /// Returns the faults of the rules and of the batch as a whole. Each result starts with these.
  [[nodiscard]] std::vector<Diagnostic> diagnostics() const;
  /// Returns the scenes of all shards, sorted by path.
  [[nodiscard]] const std::vector<SceneFile>& scenes() const;
  /// Returns the number of scenes in this shard.
  [[nodiscard]] std::size_t size() const;

  /// Hands the shard's results to `deliver` one at a time, in order, but not always on the calling
  /// thread. A batch that is not `ok` delivers a single failed result.
  void run(const std::function<void(SceneResult&&)>& deliver) const;

 private:
  struct State;

  std::shared_ptr<const State> state_;
};

}  // namespace gltfaim
