#pragma once

#include <array>
#include <cstddef>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "gltfaim/diagnostic.hpp"

#define GLTFAIM_API __attribute__((visibility("default")))

/// Aims and aligns nodes in glTF scenes. Nothing here prints or exits, and bad input never throws:
/// faults come back as diagnostics. All of it may be called from several threads at once.
namespace gltfaim {

class RuleSet;

/// A file to read, or bytes in memory that stand for one.
struct InputFile {
  /// With `bytes`, it says where they would be as a file, for messages, `files` globs and external
  /// buffers. If it is empty, no file is read.
  std::filesystem::path path{};
  /// They are not copied, so they must outlive the call or the `Batch` that is given them.
  std::optional<std::string_view> bytes{};
};

/// Rules that have been read once, for any number of scenes. Copies are cheap.
class GLTFAIM_API Rules {
 public:
  [[nodiscard]] static Rules from_files(const std::vector<std::filesystem::path>& paths);
  /// `name` stands for the text in messages.
  [[nodiscard]] static Rules from_text(std::string yaml, std::string name = "rules");
  /// Reads one rule, spelled as flags are: `{{"source", "Spot*"}, {"target", "Statue"}, ...}`.
  [[nodiscard]] static Rules from_keys(
      const std::vector<std::pair<std::string, std::string>>& keys);
  /// Reads the rules of all `files` in order, and then one more from `keys` if there are any.
  [[nodiscard]] static Rules from_inputs(
      const std::vector<InputFile>& files,
      const std::vector<std::pair<std::string, std::string>>& keys = {});

  /// If false, every scene that they are used on fails with their errors.
  [[nodiscard]] bool ok() const;
  [[nodiscard]] std::size_t size() const;
  [[nodiscard]] std::vector<Diagnostic> diagnostics() const;

 private:
  friend struct RulesAccess;

  explicit Rules(std::shared_ptr<const RuleSet> set) : set_(std::move(set)) {}

  std::shared_ptr<const RuleSet> set_;
};

struct Options {
  /// Withhold a scene that has a warning.
  bool strict = false;
  /// Resources may be read from these folders, besides the working folder and the scene's own.
  std::vector<std::filesystem::path> allow_read{};
  /// Point the output's URIs at the input's resources, in place of copying them.
  bool reference_resources = false;
  /// `check` lets a turn and a move up to these sizes pass.
  double tolerance_deg = 0.01;
  double distance = 0.0001;
  /// If set, `SceneResult::nodes` holds only nodes that change, and at most so many.
  std::optional<std::size_t> most_listed{};
  /// Fill in `NodeResult::explanation`.
  bool explain = false;
  /// Fill `SceneResult::guides`, for a viewer to draw.
  bool guides = false;
};

enum class NodeStatus { changed, unchanged, limited, skipped };

/// The net effect of all rules on one source. For instances, each figure is the largest.
struct NodeResult {
  /// Where the input's playback is furthest from what a baked rule wants.
  struct Worst {
    std::string clip;
    double time_s = 0;
    double error_deg = 0;
  };

  std::size_t index = 0;
  std::string name{};
  std::string rule{};
  NodeStatus status = NodeStatus::unchanged;
  bool changed = false;            ///< For `check`, only a change beyond the tolerance counts.
  std::array<double, 4> before{};  ///< The rotation at rest: x, y, z, w.
  std::array<double, 4> after{};
  double turned_deg = 0;    ///< It is the largest turn, at rest or in a clip.
  double moved = 0;         ///< It is the largest move, in world units.
  double residual_deg = 0;  ///< The angle still left to the target.
  std::optional<Worst> worst{};
  /// The name of the node that its last rule chose at rest, if that chose one. It is not worked out
  /// under `Options::most_listed`.
  std::optional<std::string> target{};
  /// Lines that tell what each rule in turn did to it, and why. They are for people, not scripts.
  std::vector<std::string> explanation{};
  /// With `feet`, no foot ends further than this above or below the ground, at rest or in a clip.
  std::optional<double> gap{};
};

/// The line of sight or the normal that one rule points on one source, in the fixed rest pose.
struct Guide {
  using Vector = std::array<double, 3>;

  std::size_t line = 0;   ///< The rule starts on this line of its file.
  std::size_t index = 0;  ///< The line is fixed in the axes of this node, or of its instance.
  std::optional<std::size_t> instance{};
  bool is_normal = false;
  Vector start_local{};
  Vector axis_local{};
  std::optional<Vector> hinge_local{};      ///< The rule turns about this axis only.
  std::optional<Vector> target_world{};     ///< The line is aimed here, or the normal taken here.
  std::optional<Vector> direction_world{};  ///< The line should run this way.
};

/// The values are the program's exit statuses.
enum class Verdict {
  passed = 0,
  violated = 1,  ///< `check` found a node that is off, or `strict` met a warning.
  failed = 2,
};

enum class SceneStatus { changed, unchanged, failed };

struct SceneResult {
  std::filesystem::path input{};
  std::filesystem::path output{};  ///< Empty if no file was asked for.
  Verdict verdict = Verdict::failed;
  SceneStatus status = SceneStatus::failed;
  std::size_t source_count = 0;
  std::size_t changed_count = 0;
  std::vector<NodeResult> nodes{};                 ///< They are sorted by index.
  std::vector<Diagnostic> diagnostics{};           ///< Those of the rules come first.
  std::vector<std::filesystem::path> resources{};  ///< The files that the input refers to.
  std::vector<Guide> guides{};  ///< A rule with many sources has an even sample of 200.

  [[nodiscard]] bool ok() const { return verdict == Verdict::passed; }
};

/// Writes the fixed scene, whole or not at all, with its resources beside it. The extension of
/// `output` picks the container; with an empty path, it is a dry run.
[[nodiscard]] GLTFAIM_API SceneResult apply_rules(const std::filesystem::path& input,
                                                  const Rules& rules,
                                                  const std::filesystem::path& output,
                                                  const Options& options = {});

[[nodiscard]] GLTFAIM_API SceneResult apply_in_place(const std::filesystem::path& scene,
                                                     const Rules& rules,
                                                     const Options& options = {});

/// Tells whether the scene obeys the rules already. It writes nothing.
[[nodiscard]] GLTFAIM_API SceneResult check(const std::filesystem::path& scene, const Rules& rules,
                                            const Options& options = {});

struct BytesResult : SceneResult {
  /// They keep the input's container and URIs, and are empty unless the result is `ok`.
  std::string bytes{};
};

/// Fixes the bytes of a .gltf or .glb file. `path` says where they would be as a file, for
/// messages, `files` globs and external buffers; without it, no file is read.
[[nodiscard]] GLTFAIM_API BytesResult apply_to_bytes(std::string_view scene, const Rules& rules,
                                                     const Options& options = {},
                                                     const std::filesystem::path& path = {});

}  // namespace gltfaim
