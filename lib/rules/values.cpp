#include "rules/values.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "core/text.hpp"

namespace gltfaim {
namespace {

// Anything larger is a slip, and its square is still a number.
constexpr double largest_number = 1e100;

std::string alternatives(Words words) {
  return listed(
      words.size(), [&](std::size_t i) { return std::string(words[i]); }, "or");
}

void add_merged(const Yaml& merged, std::vector<Entry>& entries) {
  for (const Yaml& mapping : one_or_many(merged)) {
    const auto own = std::ssize(entries);
    for (const Entry& entry : entries_of(mapping)) {
      const auto overrides = [&](const Entry& other) {
        return is_word(*other.key, entry.key->text());
      };
      if (std::none_of(entries.begin(), entries.begin() + own, overrides)) entries.push_back(entry);
    }
  }
}

}  // namespace

bool same_word(std::string_view a, std::string_view b) {
  const auto next_letter = [](std::string_view& text) {
    while (text.starts_with('-') || text.starts_with('_') || text.starts_with(' ')) {
      text.remove_prefix(1);
    }
    if (text.empty()) return -1;
    const int letter = static_cast<unsigned char>(std::exchange(text, text.substr(1)).front());
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
  };
  for (int letter = 0; letter != -1;) {
    letter = next_letter(a);
    if (letter != next_letter(b)) return false;
  }
  return true;
}

std::optional<std::size_t> find_word(std::string_view typed, Words words) {
  const auto found = std::ranges::find_if(words, [&](auto word) { return same_word(typed, word); });
  if (found == words.end()) return std::nullopt;
  return found - words.begin();
}

void fail_expecting(const Yaml& value, std::string_view what, Words words) {
  if (value.form() == Yaml::Form::nothing) {
    const bool has_comment = value.at().line_text().find('#') != std::string_view::npos;
    value.at().fail(fmt::format("expected {}, and there is no value", what),
                    has_comment ? R"(# starts a comment; put the value in quotes: "#0")" : "");
  }
  const std::string found = value.is_scalar() ? fmt::format("'{}'", value.text())
                            : value.is_list() ? "a list of " + std::to_string(value.items().size())
                                              : "a mapping";
  value.at().fail(fmt::format("expected {}, not {}", what, found),
                  did_you_mean(value.text(), words));
}

std::vector<Entry> entries_of(const Yaml& mapping) {
  if (!mapping.is_mapping()) fail_expecting(mapping, "keys with values");
  const std::span<const Yaml> items = mapping.items();
  std::vector<Entry> entries;
  entries.reserve(items.size() / 2);
  for (std::size_t i = 0; i < items.size(); i += 2) {
    if (!items[i].is_scalar()) fail_expecting(items[i], "a key");
    if (items[i].text() != "<<") entries.push_back({&items[i], &items[i + 1]});
  }
  for (std::size_t i = 0; i < items.size(); i += 2) {
    if (items[i].text() == "<<") add_merged(items[i + 1], entries);
  }
  return entries;
}

std::size_t read_key(const Yaml& key, Words known) {
  if (const std::optional<std::size_t> found = find_word(key.text(), known)) return *found;
  std::string hint = did_you_mean(key.text(), known);
  if (key.text().find(':') != std::string_view::npos) hint = "put a space after the colon";
  if (key.text().find("\u00A0") != std::string_view::npos) {
    hint = "it holds a no-break space; retype the line with plain spaces";
  }
  if (hint.empty() && known.size() <= 12) hint = "here it can be " + alternatives(known);
  key.at().fail(fmt::format("unknown key '{}'", key.text()), hint);
}

void fail_on_repeated_key(const Yaml& key) {
  key.at().fail(fmt::format("the key '{}' is repeated", key.text()),
                is_word(key, "source") ? "a new rule starts with '- '" : "");
}

std::vector<const Yaml*> read_fields(const Yaml& mapping, Words keys) {
  std::vector<const Yaml*> values(keys.size());
  for (const auto& [key, value] : entries_of(mapping)) {
    if (std::exchange(values[read_key(*key, keys)], value) != nullptr) fail_on_repeated_key(*key);
  }
  return values;
}

std::span<const Yaml> one_or_many(const Yaml& value) {
  if (value.is_list() && value.items().empty()) value.at().fail("the list is empty");
  return value.is_list() ? value.items() : std::span(&value, 1);
}

std::string read_text(const Yaml& value) {
  if (!value.is_scalar()) fail_expecting(value, "a name");
  return std::string(value.text());
}

std::size_t read_choice(const Yaml& value, Words words) {
  const std::optional<std::size_t> found = find_word(value.text(), words);
  if (!found) fail_expecting(value, alternatives(words), words);
  return *found;
}

bool read_switch(const Yaml& value) {
  constexpr std::array<std::string_view, 6> words{"false", "true", "no", "yes", "off", "on"};
  const std::optional<std::size_t> found = find_word(value.text(), words);
  if (!found) fail_expecting(value, "true or false", words);
  return *found % 2 == 1;
}

double read_number(const Yaml& value, double least, double most) {
  const std::optional<double> number = parse_number(trim(value.text()));
  if (!number && value.text().find(',') != std::string_view::npos) {
    value.at().fail(fmt::format("expected a number, not '{}'", value.text()),
                    "write a decimal point, not a comma");
  }
  if (!number || std::abs(*number) > largest_number) fail_expecting(value, "a number");
  if (*number >= least && *number <= most) return *number;
  fail_expecting(value, most == infinity ? fmt::format("{} or more", least)
                                         : fmt::format("a number from {} to {}", least, most));
}

double read_positive(const Yaml& value) {
  const double number = read_number(value);
  if (number < 1 / largest_number) fail_expecting(value, "a number above 0");
  return number;
}

std::uint32_t read_whole(const Yaml& value) {
  const double number = parse_number(value.text()).value_or(-1);
  if (number < 0 || number >= 0xFFFF'FFFF || number != std::floor(number)) {
    fail_expecting(value, "a whole number, 0 or more");
  }
  return static_cast<std::uint32_t>(number);
}

std::vector<double> read_numbers(const Yaml& value, std::size_t count, std::string_view what) {
  if (!value.is_list() || value.items().size() != count) fail_expecting(value, what);
  std::vector<double> numbers;
  for (const Yaml& item : value.items()) numbers.push_back(read_number(item));
  return numbers;
}

Vec3 read_vector(const Yaml& value) {
  const std::vector<double> numbers = read_numbers(value, 3, "a vector [x, y, z]");
  return {numbers[0], numbers[1], numbers[2]};
}

Vec3 read_axis(const Yaml& value, Words others) {
  if (value.is_list()) {
    const Vec3 vector = read_vector(value);
    if (!std::isnormal(dot(vector, vector))) value.at().fail("a zero vector has no direction");
    return normalize(vector);
  }
  const std::string text = lower_case(trim(value.text()));
  const bool is_signed = text.starts_with('+') || text.starts_with('-');
  if (text.size() != (is_signed ? 2U : 1U) || text.back() < 'x' || text.back() > 'z') {
    const std::string axis = "an axis such as +y, -z or [1, 0, 1]";
    fail_expecting(value, others.empty() ? axis : axis + ", or " + alternatives(others), others);
  }
  Vec3 axis = zero;
  axis[text.back() - 'x'] = text.starts_with('-') ? -1 : 1;
  return axis;
}

}  // namespace gltfaim
