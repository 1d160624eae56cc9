#include "rules/mode_table.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace gltfaim {

ModeTable::ModeTable(std::vector<Mode> modes) : modes_(std::move(modes)) {
  for (const Mode& mode : modes_) mode_names_.push_back(mode.name);
  describe_mode_key();
  for (const Key& key : common_keys()) {
    meanings_.push_back({key.name == mode_key_.name ? &mode_key_ : &key});
    key_names_.push_back(key.name);
    std::vector<const Key*>& by_mode = keys_.emplace_back();
    for (const Mode& mode : modes_) {
      by_mode.push_back(std::ranges::count(mode.refused_keys, key.name) > 0 ? nullptr : &key);
    }
  }
  for (std::size_t mode = 0; mode < modes_.size(); ++mode) {
    for (const std::span<const Key> table : modes_[mode].keys) {
      for (const Key& key : table) add_key(key, mode);
    }
  }
}

void ModeTable::describe_mode_key() {
  std::vector<std::string_view> spellings = mode_names_;
  for (const Mode& mode : modes_) std::ranges::copy(mode.aliases, std::back_inserter(spellings));
  mode_help_ = fmt::format("{} or {}.", fmt::join(mode_names().first(modes_.size() - 1), ", "),
                           mode_names_.back());
  mode_schema_ = fmt::format(R"({{"enum": ["{}"]}})", fmt::join(spellings, R"(", ")"));
  mode_key_.help = mode_help_;
  mode_key_.schema = mode_schema_;
}

void ModeTable::add_key(const Key& key, std::size_t mode) {
  const auto number =
      static_cast<std::size_t>(std::ranges::find(key_names_, key.name) - key_names_.begin());
  if (number == key_names_.size()) {
    key_names_.push_back(key.name);
    keys_.emplace_back(modes_.size());
  }
  keys_[number][mode] = &key;

  const auto known = std::ranges::find(meanings_, &key, &Meaning::key);
  Meaning& meaning = known == meanings_.end() ? meanings_.emplace_back(Meaning{&key}) : *known;
  meaning.modes.push_back(mode_names_[mode]);
}

const Mode* ModeTable::find_mode(std::string_view typed) const {
  const auto found = std::ranges::find_if(modes_, [&](const Mode& mode) {
    return same_word(typed, mode.name) || find_word(typed, mode.aliases);
  });
  return found == modes_.end() ? nullptr : &*found;
}

const Key* ModeTable::find_key(const Mode& mode, std::size_t key) const {
  return keys_[key][static_cast<std::size_t>(&mode - modes_.data())];
}

}  // namespace gltfaim
