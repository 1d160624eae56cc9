#include "rules/clip_values.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "core/limits.hpp"
#include "core/text.hpp"
#include "rules/key_values.hpp"

namespace gltfaim {
namespace {

std::vector<Bake::Name> read_clip_names(const Yaml& value) {
  std::vector<Bake::Name> names;
  for (const Yaml& clip : one_or_many(value)) names.push_back({read_text(clip), clip.at()});
  return names;
}

}  // namespace

Bake read_bake(const Yaml& value) {
  if (is_word(value, "none")) return {Bake::Kind::rest_only};
  if (is_word(value, "all")) return {Bake::Kind::all};
  if (!value.is_mapping()) return {Bake::Kind::named, read_clip_names(value)};

  if (value.items().empty()) fail_expecting(value, "{clips: ..., not: ...}");
  const std::vector<const Yaml*> fields = read_fields(value, words("clips", "not"));
  Bake bake{Bake::Kind::named};
  if (fields[0] != nullptr && !is_word(*fields[0], "all")) bake.clips = read_clip_names(*fields[0]);
  if (fields[1] != nullptr) bake.excluded = read_clip_names(*fields[1]);
  return bake;
}

Bake::Name read_into(const Yaml& value) {
  const std::string name = read_text(value);
  if (name.empty()) fail_expecting(value, "a name, such as \"${clip}_Look\"");
  for (std::size_t at = name.find("${"); at != std::string::npos; at = name.find("${", at + 1)) {
    if (name.compare(at, clip_placeholder.size(), clip_placeholder) == 0) continue;
    value.at().fail(fmt::format("'{}' has an unknown placeholder", name),
                    "the only one here is ${clip}");
  }
  return {name, value.at()};
}

Track read_weight_over_time(const Yaml& value) {
  std::map<double, double> weights;
  for (const Entry& entry : entries_of(value)) {
    // JSON has the times in quotes.
    const std::optional<double> time_s = parse_number(entry.key->text());
    if (!time_s || *time_s < 0) fail_expecting(*entry.key, "a time in seconds, from 0 up");
    if (!weights.emplace(*time_s, read_number(*entry.value, 0, 1)).second) {
      fail_on_repeated_key(*entry.key);
    }
  }
  if (weights.empty()) fail_expecting(value, "times with their weights, such as {2: 0, 2.5: 1}");
  Track track{.interpolation = Interpolation::cubic_spline};
  for (const auto& [time_s, weight] : weights) {
    track.times_s.push_back(time_s);
    track.values.insert(track.values.end(), {Vec4(0), Vec4(weight, 0, 0, 0), Vec4(0)});
  }
  return track;
}

std::optional<Target> read_travel(const Yaml& value) {
  const auto is_travel = [](const Entry& entry) { return is_word(*entry.key, "travel"); };
  if (!value.is_mapping() || std::ranges::none_of(entries_of(value), is_travel))
    return std::nullopt;
  const Yaml& window = *read_fields(value, words("travel"))[0];
  return Target{.kind = Target::Kind::direction,
                .nodes = {value.at()},
                .travel_s = read_number(window, 0.001, limits::window_s)};
}

}  // namespace gltfaim
