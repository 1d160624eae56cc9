#include "core/log.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace gltfaim {
namespace {

std::size_t shown_per_kind(Severity severity) { return severity == Severity::warning ? 3 : 50; }

}  // namespace

void Log::error(std::string_view kind, Describe describe) { add(Severity::error, kind, describe); }

void Log::warning(std::string_view kind, Describe describe) {
  add(Severity::warning, kind, describe);
}

void Log::note(std::string_view kind, Describe describe) { add(Severity::note, kind, describe); }

bool Log::has_faults() const {
  return std::ranges::any_of(shown_,
                             [](const Diagnostic& one) { return one.severity != Severity::note; });
}

void Log::add(Diagnostic diagnostic) {
  error_count_ += diagnostic.severity == Severity::error ? 1 : 0;
  shown_.push_back(std::move(diagnostic));
}

void Log::add(Severity severity, std::string_view kind, Describe describe) {
  error_count_ += severity == Severity::error ? 1 : 0;
  Run& run = runs_[{severity, kind}];
  if (++run.count > shown_per_kind(severity)) return;
  run.last_shown = shown_.size();
  shown_.push_back(describe());
  shown_.back().severity = severity;
}

std::vector<Diagnostic> Log::diagnostics() const {
  std::vector<Diagnostic> all;
  for (std::size_t i = 0; i < shown_.size(); ++i) {
    all.push_back(shown_[i]);
    for (const auto& [key, run] : runs_) {
      const auto [severity, kind] = key;
      if (run.last_shown != i || run.count <= shown_per_kind(severity)) continue;
      const std::size_t folded = run.count - shown_per_kind(severity);
      all.push_back({severity, shown_[i].where, fmt::format("and {} more {}", folded, kind)});
    }
  }
  return all;
}

}  // namespace gltfaim
