#include "gltf/json.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "core/error.hpp"
#include "core/text.hpp"

namespace gltfaim {
namespace {

/// The values within a `try_read` have this source, and throw a `Damage` in place of an `Error`.
const JsonText on_trial;

// These walk text that is known to be valid, so they check nothing.

bool is_separator(char c) { return static_cast<unsigned char>(c) <= ' ' || c == ',' || c == ':'; }

const char* skip_separators(const char* at) {
  while (is_separator(*at)) ++at;
  return at;
}

const char* skip_string(const char* at) {
  for (++at; *at != '"'; ++at) at += *at == '\\' ? 1 : 0;
  return at + 1;
}

const char* skip_value(const char* at) {
  if (*at == '"') return skip_string(at);
  if (*at != '{' && *at != '[') {
    while (!is_separator(*at) && *at != '}' && *at != ']') ++at;
    return at;
  }
  for (int depth = 0;;) {
    if (*at == '"') {
      at = skip_string(at);
      continue;
    }
    const char c = *at++;
    if (c == '{' || c == '[') ++depth;
    if ((c == '}' || c == ']') && --depth == 0) return at;
  }
}

std::string_view take_value(const char*& at) {
  const std::string_view value(at, skip_value(at));
  at = skip_separators(at + value.size());
  return value;
}

std::string pointer_step(std::string_view key) {
  std::string step = "/";
  for (const char c : key) step += c == '~' ? "~0" : c == '/' ? "~1" : std::string(1, c);
  return step;
}

}  // namespace

template <class Visit>
void Json::for_each_member(const Visit& visit) const {
  if (!*this || is_null()) return;
  if (!is_object()) fail("expected an object");
  for (const char* at = skip_separators(span_.data() + 1); *at != '}';) {
    const Json key(*source_, take_value(at));
    visit(Member{key, {*source_, take_value(at)}});
  }
}

bool Json::spells(std::string_view text) const {
  if (!is_string()) return false;
  if (span_.find('\\') != std::string_view::npos) return string() == text;
  return span_.substr(1, span_.size() - 2) == text;
}

Json Json::operator[](std::string_view key) const {
  Json found;
  for_each_member([&](const Member& member) {
    if (member.key.spells(key)) found = member.value;
  });
  return found;
}

Json Json::require(std::string_view key) const {
  const Json found = (*this)[key];
  if (!found) fail(fmt::format("'{}' is missing", key));
  return found;
}

std::vector<Json::Member> Json::members() const {
  std::vector<Member> all;
  for_each_member([&](const Member& member) { all.push_back(member); });
  return all;
}

std::vector<Json> Json::elements() const {
  std::vector<Json> all;
  if (!*this || is_null()) return all;
  if (!is_array()) fail("expected an array");
  for (const char* at = skip_separators(span_.data() + 1); *at != ']';) {
    all.emplace_back(*source_, take_value(at));
  }
  return all;
}

std::string Json::string() const {
  if (!is_string()) fail("expected a string");
  if (span_.find('\\') != std::string_view::npos) {
    const auto decoded = nlohmann::json::parse(span_, nullptr, /*allow_exceptions=*/false);
    if (decoded.is_string()) return decoded.get<std::string>();  // Half a surrogate pair is not.
  }
  return std::string(span_.substr(1, span_.size() - 2));
}

bool Json::boolean() const {
  if (span_ != "true" && span_ != "false") fail("expected true or false");
  return span_ == "true";
}

double Json::number() const {
  const std::optional<double> value = parse_number(span_);
  if (!value) fail("expected a finite number");
  return *value;
}

std::uint64_t Json::natural(std::uint64_t most) const {
  const double value = parse_number(span_).value_or(-1);
  if (value < 0 || value != std::floor(value)) fail("expected a whole number, 0 or more");
  if (value > static_cast<double>(most)) fail(fmt::format("expected at most {}", most));
  return static_cast<std::uint64_t>(value);
}

std::uint64_t Json::natural_or(std::uint64_t fallback) const {
  return *this ? natural() : fallback;
}

std::uint32_t Json::index(std::size_t count, std::string_view noun) const {
  const std::uint64_t value = natural();
  if (value >= count) {
    fail(fmt::format("there is no {} {}: the scene has {}", noun, value, count));
  }
  return static_cast<std::uint32_t>(value);
}

std::string Json::where() const {
  const auto holds_this = [&](const Json& other) { return other.span_.end() >= span_.end(); };
  std::string pointer;
  Json at(*source_, source_->text.substr(source_->text.find('{')));
  while (at.span_.data() != span_.data() && (at.is_object() || at.is_array())) {
    if (at.is_object()) {
      const std::vector<Member> all = at.members();
      const Member& member = *std::ranges::find_if(all, holds_this, &Member::value);
      pointer += pointer_step(member.key.string());
      at = member.value;
    } else {
      const std::vector<Json> all = at.elements();
      const auto element = std::ranges::find_if(all, holds_this);
      pointer += fmt::format("/{}", element - all.begin());
      at = *element;
    }
  }
  return pointer.empty() ? source_->name : source_->name + ':' + pointer;
}

void Json::fail(std::string message, std::string hint) const {
  if (source_ == &on_trial) throw Damage{*this, std::move(message), std::move(hint)};
  throw Error(where(), std::move(message), std::move(hint));
}

std::optional<Damage> Json::try_read(FunctionRef<void(const Json&)> read) const {
  try {
    read(*this ? Json(on_trial, span_) : Json());
    return std::nullopt;
  } catch (Damage& damage) {
    damage.place.source_ = source_;
    return std::move(damage);
  }
}

std::string json_quoted(std::string_view text) {
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::string json_number(double value) {
  return std::isfinite(value) ? fmt::format("{}", value) : "null";
}

}  // namespace gltfaim
