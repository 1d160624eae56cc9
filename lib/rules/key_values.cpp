#include "rules/key_values.hpp"

#include <algorithm>

#include "rules/clip_values.hpp"
#include "rules/placeholders.hpp"

namespace gltfaim {
namespace {

Range read_range(const Yaml& value, double most_deg) {
  const std::vector<double> ends = read_numbers(value, 2, "[min, max] in degrees");
  for (const Yaml& end : value.items()) std::ignore = read_number(end, -most_deg, most_deg);
  if (ends[0] > ends[1]) value.at().fail("min is above max; write [min, max]");
  if (ends[1] - ends[0] > 360) value.at().fail("min and max are more than a full turn apart");
  return {glm::radians(ends[0]), glm::radians(ends[1])};
}

Target read_sun(const Yaml& value) {
  constexpr std::string_view form = "{azimuth: DEGREES, elevation: DEGREES}";
  const std::vector<const Yaml*> fields = read_fields(value, words("azimuth", "elevation"));
  const double azimuth_rad =
      glm::radians(std::remainder(read_number(require(fields[0], value, form)), 360));
  const double elevation_rad = glm::radians(read_number(require(fields[1], value, form), -90, 90));
  const Vec3 level{std::sin(azimuth_rad), 0, std::cos(azimuth_rad)};
  return {.kind = Target::Kind::direction,
          .nodes = {value.at()},
          .vector = std::cos(elevation_rad) * level + std::sin(elevation_rad) * y_axis,
          .is_sun = true};
}

Target read_vector_target(Target::Kind kind, const Yaml& vector, const Location& at) {
  Target target{kind, {at}};
  if (vector.text().find("${") != std::string_view::npos) {
    target.extras_key = std::make_shared<const std::string>(read_vector_placeholder(vector));
  } else {
    target.vector = kind == Target::Kind::point ? read_vector(vector) : read_axis(vector);
  }
  return target;
}

}  // namespace

bool is_second_of(const Yaml& value, std::string_view first, std::string_view second) {
  return read_choice(value, words(first, second)) == 1;
}

double read_angle(const Yaml& value) { return glm::radians(read_number(value, 0, 180)); }

Selector read_template(const Yaml& value) {
  Selector selector = read_selector(value);
  std::ignore = has_placeholders(selector);  // It refuses those that are malformed.
  return selector;
}

const Yaml& require(const Yaml* field, const Yaml& mapping, std::string_view form) {
  if (field == nullptr) fail_expecting(mapping, form);
  return *field;
}

Selector read_node_reference(const Yaml& value) {
  return read_template(require(read_fields(value, words("node"))[0], value, "{node: N}"));
}

FileFilter read_files(const Yaml& value) {
  FileFilter filter;
  for (const Yaml& item : one_or_many(value)) {
    if (!item.is_mapping()) {
      filter.included.push_back(read_text(item));
      continue;
    }
    const Yaml& globs = require(read_fields(item, words("not"))[0], item, "{not: GLOB}");
    for (const Yaml& glob : one_or_many(globs)) filter.excluded.push_back(read_text(glob));
  }
  return filter;
}

Target read_target(const Yaml& value) {
  if (const std::optional<Target> travel = read_travel(value)) return *travel;
  const auto has_any = [&](Words keys) {
    return value.is_mapping() && std::ranges::any_of(entries_of(value), [&](const Entry& entry) {
             return find_word(entry.key->text(), keys).has_value();
           });
  };
  constexpr auto forms = words("point", "direction");
  if (has_any(words("azimuth", "elevation"))) return read_sun(value);
  if (!has_any(forms)) return {Target::Kind::nodes, read_template(value)};
  const std::vector<const Yaml*> fields = read_fields(value, forms);
  if (fields[1] == nullptr) return read_vector_target(Target::Kind::point, *fields[0], value.at());
  if (fields[0] != nullptr) value.at().fail("a target is a point or a direction, not both");
  return read_vector_target(Target::Kind::direction, *fields[1], value.at());
}

Point read_point(const Yaml& value) {
  constexpr auto names = words("origin", "center", "top", "bottom");
  if (value.is_list()) return {.local = read_vector(value)};
  const std::optional<std::size_t> kind = find_word(value.text(), names);
  if (!kind) fail_expecting(value, "origin, center, top, bottom or [x, y, z]", names);
  return {static_cast<Point::Kind>(*kind)};
}

Point read_point_or(const Yaml& value, std::string_view word, Point::Kind kind) {
  const auto names = words("origin", "center", "top", "bottom", word);
  if (!value.is_list() && !find_word(value.text(), names)) {
    fail_expecting(value, "origin, center, top, bottom, " + std::string(word) + " or [x, y, z]",
                   names);
  }
  return is_word(value, word) ? Point{kind} : read_point(value);
}

Limit read_limit(const Yaml& value) {
  if (is_word(value, "none")) return {};
  if (value.is_list()) return {.form = Limit::Form::about_hinge, .turn = read_range(value, 360)};
  if (value.text().starts_with('-') || value.text().find(", ") != std::string_view::npos) {
    fail_expecting(value, "an angle from 0 up, or [min, max] in brackets");
  }
  if (!value.is_mapping()) {
    const double most_rad = glm::radians(std::min(read_number(value, 0), 180.0));
    return {.form = Limit::Form::cone, .turn = {-most_rad, most_rad}};
  }
  const std::vector<const Yaml*> fields = read_fields(value, words("yaw", "pitch", "roll", "from"));
  if (std::ranges::count(std::span(fields).first(3), nullptr) == 3) {
    fail_expecting(value, "{yaw: [min, max], pitch: [min, max], roll: [min, max]}");
  }
  Limit limit{.form = Limit::Form::yaw_pitch};
  if (fields[0] != nullptr) limit.yaw = read_range(*fields[0], 360);
  if (fields[1] != nullptr) limit.pitch = read_range(*fields[1], 180);
  if (fields[2] != nullptr) limit.roll = read_range(*fields[2], 180);
  limit.from_bind = fields[3] != nullptr && is_second_of(*fields[3], "rest", "bind");
  limit.fades_behind = limit.from_bind && fields[0] != nullptr;
  return limit;
}

std::optional<Quat> read_rest(const Yaml& value) {
  constexpr auto names = words("input", "identity");
  constexpr std::string_view forms = "input, identity or a quaternion [x, y, z, w]";
  if (is_word(value, "input")) return std::nullopt;
  if (is_word(value, "identity")) return identity;
  if (!value.is_list()) fail_expecting(value, forms, names);
  const std::vector<double> numbers = read_numbers(value, 4, forms);
  const Vec4 stored{numbers[0], numbers[1], numbers[2], numbers[3]};
  if (!std::isnormal(dot(stored, stored)))
    value.at().fail("a quaternion of all zeros is no rotation");
  return quat_from_xyzw(normalize(stored));
}

}  // namespace gltfaim
