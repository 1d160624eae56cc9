#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "math/rotation_limit.hpp"
#include "math/steer.hpp"
#include "rules/selector.hpp"

namespace gltfaim {

enum class Mode { look_at, align_normal, turn_toward };

/// A point of a node.
struct Point {
  enum class Kind { local, center, top, bottom };

  Kind kind = Kind::local;
  Vec3 local = zero;

  bool operator==(const Point&) const = default;
  [[nodiscard]] bool needs_geometry() const { return kind != Kind::local; }
  [[nodiscard]] bool is_origin() const { return kind == Kind::local && local == zero; }
};

struct Target {
  enum class Kind { nodes, point, direction };

  Kind kind = Kind::nodes;
  Selector nodes{};
  Vec3 vector = zero;  ///< In world space.
};

struct Bake {
  enum class Kind { undecided, rest_only, all, named };
  struct Name {
    std::string text;
    Location at;
  };

  Kind kind = Kind::undecided;
  std::vector<Name> clips{};
};

/// The keys of `look-at` and `turn-toward`.
struct Aiming {
  struct WorldUp {
    std::optional<Vec3> axis = y_axis;  ///< Of `node` if there is one, else of the world.
    std::optional<Selector> node{};     ///< Without an axis: toward it. With neither: none.
  };
  struct Hinge {
    bool about_world_up = false;
    std::optional<Vec3> local{};

    explicit operator bool() const { return about_world_up || local; }
  };

  std::optional<Vec3> forward{};
  std::optional<Vec3> up{};
  WorldUp world_up{};
  double roll_rad = 0;
  Hinge hinge{};
  Point at{};
  Vec3 offset_world = zero;
  std::optional<Point> eye{};
  std::optional<Selector> eye_node{};
};

struct Normal {
  enum class Kind { automatic, plane, nearest, below, face, axis };

  Kind kind = Kind::automatic;
  Vec3 axis = y_axis;
  std::size_t face = 0;

  bool operator==(const Normal&) const = default;
};

/// The keys of `align-normal`.
struct Alignment {
  Normal normal{};
  Normal target_normal{};
  bool opposite = false;
  bool smooth = false;
  double radius = 0;
  std::optional<double> max_tilt_rad{};
  bool contact = false;
  double gap = 0;
};

/// The further keys of `turn-toward`.
struct Turning {
  Steering steering{.dead_zone_rad = glm::radians(5.74)};
  std::optional<double> duration_s{};
  std::string clip = "turn-toward";
};

/// All of a rule but what tells it from its neighbours, so that like rules can share it.
struct Settings {
  enum class Pick { nearest, average };

  Mode mode = Mode::look_at;
  std::vector<std::string> files{};
  std::optional<std::size_t> expect{};
  bool expects_any = false;
  std::optional<Pick> pick{};
  Point pivot{};
  double weight = 1;
  Limit limit{};
  std::optional<Quat> rest{};
  bool skips_misses = false;
  std::optional<bool> instances{};
  Bake bake{};
  double max_error_rad = glm::radians(0.1);
  Aiming aiming{};
  Alignment alignment{};
  Turning turning{};

  [[nodiscard]] bool aims() const { return mode != Mode::align_normal; }
  [[nodiscard]] bool moves() const { return !pivot.is_origin() || alignment.contact; }
  [[nodiscard]] bool bakes() const {
    return bake.kind == Bake::Kind::all || bake.kind == Bake::Kind::named;
  }
  [[nodiscard]] bool has_own_clip() const {
    return mode == Mode::turn_toward && bake.kind == Bake::Kind::undecided;
  }
  [[nodiscard]] bool writes_rest() const {
    if (mode == Mode::turn_toward) return bake.kind == Bake::Kind::rest_only;
    return bake.kind != Bake::Kind::named;
  }
  /// Whether a second run would turn the source further.
  [[nodiscard]] bool compounds() const {
    const bool steps = mode == Mode::turn_toward && writes_rest();
    return !rest && (steps || weight < 1 || limit.form != Limit::Form::unlimited);
  }
};

struct Rule {
  Location at{};
  std::string name{};
  Selector source{};
  Target target{};
  /// Null for a rule with an error, which is kept so that its names can still be checked.
  std::shared_ptr<const Settings> settings{};

  /// Its name, or else where it is: "rules.yaml:3".
  [[nodiscard]] std::string label() const {
    if (!name.empty()) return name;
    return at.line == 0 ? at.source->name : at.source->name + ':' + std::to_string(at.line);
  }
};

}  // namespace gltfaim
