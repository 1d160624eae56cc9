#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "math/rotation_limit.hpp"
#include "math/track.hpp"
#include "rules/file_filter.hpp"
#include "rules/selector.hpp"

namespace gltfaim {

class KeyChecker;

/// A point of a node.
struct Point {
  /// Only a pivot can be a `face`, and only a point to aim at can be `nearest`.
  enum class Kind { local, center, top, bottom, face, nearest };

  Kind kind = Kind::local;
  Vec3 local = zero;

  bool operator==(const Point&) const = default;
  [[nodiscard]] bool needs_geometry() const { return kind != Kind::local; }
  [[nodiscard]] bool is_on_box() const {
    return kind == Kind::center || kind == Kind::top || kind == Kind::bottom;
  }
  [[nodiscard]] bool is_origin() const { return kind == Kind::local && local == zero; }
};

struct Target {
  enum class Kind { absent, nodes, point, direction };

  Kind kind = Kind::absent;
  Selector nodes{};
  Vec3 vector = zero;  ///< It is in world space.
  /// If it is above 0, the direction is the source's own travel in a window this wide.
  double travel_s = 0;
  bool is_sun = false;  ///< A light shines from the direction, and anything else faces it.
  /// If it is set, each source has its own vector under this key of its extras.
  std::shared_ptr<const std::string> extras_key{};
};

struct Bake {
  enum class Kind { undecided, rest_only, all, named };
  struct Name {
    std::string text;
    Location at;
  };

  Kind kind = Kind::undecided;
  std::vector<Name> clips{};  ///< If there are none, `named` stands for all.
  std::vector<Name> excluded{};
};

/// All of a rule but what tells it from its neighbours, so that like rules can share it. These are
/// the keys of every mode; each mode derives a class that adds its own.
struct Settings {
  enum class Pick { nearest, average, joined };

  virtual ~Settings() = default;

  /// Reports keys that contradict each other, lack another, or can have no effect.
  virtual void check(const KeyChecker& keys) const = 0;
  /// Returns the selectors among the mode's own keys.
  [[nodiscard]] virtual std::vector<const Selector*> selectors() const { return {}; }

  [[nodiscard]] bool bakes() const {
    return bake.kind == Bake::Kind::all || bake.kind == Bake::Kind::named;
  }

  FileFilter files{};
  std::optional<std::size_t> expect{};
  bool expects_any = false;
  std::optional<Pick> pick{};
  Point pivot{};
  double weight = 1;  ///< For a weight over time, it is the first value, which counts at rest.
  std::optional<Track> weight_over_time{};
  Limit limit{};
  std::optional<Quat> rest{};
  bool skips_misses = false;
  std::optional<bool> instances{};
  Bake bake{};
  std::optional<Bake::Name> into{};
  double ease_s = 0;
  bool travels = false;  ///< The target is the source's own travel.
  bool reverses = false;
  double max_error_rad = glm::radians(0.1);
};

struct Rule {
  Location at{};
  std::string name{};
  Selector source{};
  Target target{};
  /// It is null for a rule with an error, which is kept so that its names can still be checked.
  std::shared_ptr<const Settings> settings{};

  /// Returns its name, or else where it is: "rules.yaml:3".
  [[nodiscard]] std::string label() const {
    if (!name.empty()) return name;
    return at.line == 0 ? at.source->name : at.source->name + ':' + std::to_string(at.line);
  }
};

}  // namespace gltfaim
