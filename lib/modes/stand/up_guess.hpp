#pragma once

#include <optional>
#include <string>

#include "modes/stand/sides.hpp"

namespace gltfaim::stand {

struct UpGuess {
  Vec3 up = y_axis;  ///< The likeliest of the six axes.
  /// The runner-up, if the evidence does not clearly tell the two apart.
  std::optional<Vec3> rival{};
  /// What speaks for `up`, such as "its origin lies on that side, and it has feet there".
  std::string reason{};
};

/// What is known of a body besides its shape. Both are directions in its own space.
struct UpHints {
  std::optional<Vec3> skeleton_up{};  ///< From the feet to the hips.
  std::optional<Vec3> forward{};      ///< The axis along this cannot be up.
};

/// Guesses which of a body's axes was meant to be up. It has no preference among them, so the
/// answer turns with the body.
[[nodiscard]] UpGuess guess_up(const Sides& all, const UpHints& hints);

}  // namespace gltfaim::stand
