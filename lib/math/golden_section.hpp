#pragma once

#include <numbers>

namespace gltfaim {

/// Returns where `cost` is least between `low` and `high`, if it has one valley there. The valley
/// may have a kink or a step. Each of the `rounds` narrows the search by 38%.
template <class Cost>
[[nodiscard]] double golden_section(double low, double high, int rounds, const Cost& cost) {
  constexpr double share = 2 - std::numbers::phi;
  double best = low + share * (high - low);
  double least = cost(best);
  for (int round = 0; round < rounds; ++round) {
    const bool is_above = high - best > best - low;
    const double next = best + share * ((is_above ? high : low) - best);
    if (const double value = cost(next); value < least) {
      (is_above ? low : high) = best;
      best = next;
      least = value;
    } else {
      (is_above ? high : low) = next;
    }
  }
  return best;
}

}  // namespace gltfaim
