#pragma once

#include <cstddef>
#include <map>
#include <string_view>
#include <vector>

#include "core/function_ref.hpp"
#include "gltfaim/diagnostic.hpp"

namespace gltfaim {

/// Collects diagnostics, and folds a long run of one kind into a count.
/// A `kind` is a string literal that completes "and 12 more ...". A diagnostic is only described
/// if it will be shown, so costly hints are not worked out thousands of times.
class Log {
 public:
  using Describe = FunctionRef<Diagnostic()>;

  void error(std::string_view kind, Describe describe);
  void warning(std::string_view kind, Describe describe);
  void note(std::string_view kind, Describe describe);
  void add(Diagnostic diagnostic);

  /// Says whether there is a warning or an error.
  [[nodiscard]] bool has_faults() const;
  [[nodiscard]] std::size_t error_count() const { return error_count_; }
  [[nodiscard]] std::vector<Diagnostic> diagnostics() const;

 private:
  struct Run {
    std::size_t count = 0;
    std::size_t last_shown = 0;
  };

  void add(Severity severity, std::string_view kind, Describe describe);

  std::vector<Diagnostic> shown_;
  std::map<std::pair<Severity, std::string_view>, Run> runs_;
  std::size_t error_count_ = 0;
};

}  // namespace gltfaim
