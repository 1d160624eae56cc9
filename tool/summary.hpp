#pragma once

#include "console.hpp"
#include "pipeline/run.hpp"

namespace gltfaim::tool {

/// Tells what became of each scene as it comes, and then of all.
class Summary {
 public:
  Summary(const Run& run, std::size_t scene_count, Console& console);

  /// How many changed nodes of a scene it names.
  [[nodiscard]] static std::size_t most_named(bool is_check, bool is_batch);

  void add(const SceneResult& scene);
  [[nodiscard]] Verdict close();

 private:
  [[nodiscard]] std::string closing_line(const SceneResult& scene) const;

  const Run& run_;
  Console& console_;
  std::size_t scene_count_;
  std::size_t rule_diagnostics_;
  std::size_t done_ = 0;
  std::size_t changed_ = 0;
  std::size_t failed_ = 0;
  Verdict verdict_ = Verdict::passed;
};

}  // namespace gltfaim::tool
