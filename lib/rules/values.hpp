#pragma once

#include <optional>
#include <string>
#include <vector>

#include "math/vectors.hpp"
#include "rules/yaml.hpp"

/// These functions read the kinds of value that keys are made of. Each throws a located `Error`.
namespace gltfaim {

using Words = std::span<const std::string_view>;

/// Keys and keywords ignore letter case, and `-`, `_` or spaces between words.
[[nodiscard]] bool same_word(std::string_view a, std::string_view b);
[[nodiscard]] std::optional<std::size_t> find_word(std::string_view typed, Words words);
[[nodiscard]] inline bool is_word(const Yaml& value, std::string_view word) {
  return same_word(value.text(), word);
}

/// Fails with "expected `what`, not 'centre'", and says which of `words` may have been meant.
[[noreturn]] void fail_expecting(const Yaml& value, std::string_view what, Words words = {});

struct Entry {
  const Yaml* key;
  const Yaml* value;
};

/// Returns a mapping's entries, then those that `<<` merges in and that it does not have itself.
[[nodiscard]] std::vector<Entry> entries_of(const Yaml& mapping);

/// Returns the place of `key` among `known`.
[[nodiscard]] std::size_t read_key(const Yaml& key, Words known);
[[noreturn]] void fail_on_repeated_key(const Yaml& key);

/// Returns the value of each of `keys`, or null for one that is missing. Any other key is a fault.
[[nodiscard]] std::vector<const Yaml*> read_fields(const Yaml& mapping, Words keys);

/// Returns a list's elements, or anything else as a list of one.
[[nodiscard]] std::span<const Yaml> one_or_many(const Yaml& value);

[[nodiscard]] std::string read_text(const Yaml& value);
[[nodiscard]] std::size_t read_choice(const Yaml& value, Words words);
[[nodiscard]] bool read_switch(const Yaml& value);
[[nodiscard]] double read_number(const Yaml& value, double least = -infinity,
                                 double most = infinity);
[[nodiscard]] double read_positive(const Yaml& value);
[[nodiscard]] std::uint32_t read_whole(const Yaml& value);
[[nodiscard]] std::vector<double> read_numbers(const Yaml& value, std::size_t count,
                                               std::string_view what);
[[nodiscard]] Vec3 read_vector(const Yaml& value);

/// Returns a unit vector. `others` are the keywords that the key takes besides, for the message.
[[nodiscard]] Vec3 read_axis(const Yaml& value, Words others = {});

}  // namespace gltfaim
