#pragma once

#include "console.hpp"

namespace gltfaim::tool {

/// Tells what became of each scene as it comes, and then of all.
class Summary {
 public:
  Summary(const Batch& batch, const BatchOptions& how, Console& console);

  /// Returns how many changed nodes of a scene it names at most.
  [[nodiscard]] static std::size_t most_named(bool is_check);

  void add(const SceneResult& scene);
  [[nodiscard]] Verdict close();

 private:
  void explain(const SceneResult& scene);
  void name_changes(const SceneResult& scene);
  [[nodiscard]] std::string closing_line(const SceneResult& scene) const;

  const BatchOptions& how_;
  Console& console_;
  std::size_t scene_count_;
  std::size_t shared_diagnostics_ = 0;
  std::size_t done_ = 0;
  std::size_t changed_ = 0;
  std::size_t failed_ = 0;
  Verdict verdict_ = Verdict::passed;
};

}  // namespace gltfaim::tool
