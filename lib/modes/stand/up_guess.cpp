#include "modes/stand/up_guess.hpp"

#include <algorithm>

namespace gltfaim::stand {
namespace {

/// A kind of evidence for standing on a side. Scores add up as the logarithms of odds do.
struct Clue {
  std::string_view reason;
  double (*score)(const Side&);
};

double points_if(bool holds, double points) { return holds ? points : 0; }

/// An origin that is exactly on a side was put there. One that is near it may have been.
double origin_score(const Side& side) {
  const double height = std::abs(side.origin.y);
  return points_if(height < 0.002, 1.75) + points_if(height < 0.02, 1) +
         points_if(height < 0.15, 1.5);
}

double centered_origin_score(const Side& side) {
  const Vec3 offset = side.origin - 0.5;
  return points_if(std::abs(offset.x) < 0.1 && std::abs(offset.z) < 0.1 && offset.y < -0.03, 0.5);
}

/// Asymmetry counts by its ratio to that of other axes, down to the noise of sampling.
double log_asymmetry(double share) { return std::log(share + 0.03); }

// The weights are rounded from a logistic fit to some 700 models of furniture, vehicles and
// figures.
constexpr std::array<Clue, 8> clues{{
    {"its origin is at the bottom", origin_score},
    {"its origin is low in the middle", centered_origin_score},
    {"it has a broad base",
     [](const Side& side) {
       return 2.75 * std::sqrt(side.support) + points_if(side.is_stable, 0.5);
     }},
    {"it stands on feet", [](const Side& side) { return points_if(side.has_feet, 1.25); }},
    {"it is open underneath", [](const Side& side) { return 3.5 * side.open_share; }},
    {"it has a level underside clear of the floor",
     [](const Side& side) { return 2 * side.raised_share; }},
    {"its sides match better than its top and bottom",
     [](const Side& side) { return 0.5 * log_asymmetry(side.mirror_asymmetry); }},
    {"it is alike all round", [](const Side& side) { return -log_asymmetry(side.turn_asymmetry); }},
}};

/// The best side must be this far ahead of the next, which stands for odds of about 7 to 1.
constexpr double sure_lead = 2;
/// A skeleton that leans further than this from every axis says nothing.
constexpr double most_skeleton_lean_rad = glm::radians(35.0);

double total_score(const Side& side) {
  double total = 0;
  for (const Clue& clue : clues) total += clue.score(side);
  return total;
}

/// Names the one or two clues that do most to put the first of the sides ahead of the second.
std::string reason_for(const Side& best, const Side& next) {
  const auto lead = [&](const Clue& clue) { return clue.score(best) - clue.score(next); };
  auto ranked = clues;
  std::ranges::stable_sort(ranked, std::greater{}, lead);
  std::string reason(ranked[0].reason);
  if (lead(ranked[1]) > sure_lead / 4) (reason += ", and ") += ranked[1].reason;
  return reason;
}

}  // namespace

UpGuess guess_up(const Sides& all, const UpHints& hints) {
  std::vector<Side> sides(all.begin(), all.end());
  std::erase_if(sides, [&](const Side& side) {
    return hints.forward && side.up[dominant_axis(*hints.forward)] != 0;
  });

  for (const Side& side : sides) {
    if (hints.skeleton_up && angle_between(*hints.skeleton_up, side.up) < most_skeleton_lean_rad) {
      return UpGuess{.up = side.up, .reason = "its skeleton stands on its feet"};
    }
  }
  std::ranges::stable_sort(sides, std::greater{}, total_score);
  const bool is_sure = total_score(sides[0]) - total_score(sides[1]) >= sure_lead;
  return UpGuess{.up = sides[0].up,
                 .rival = is_sure ? std::nullopt : std::optional(sides[1].up),
                 .reason = reason_for(sides[0], sides[1])};
}

}  // namespace gltfaim::stand
