#pragma once

#include <memory>
#include <vector>

#include "rules/keys.hpp"
#include "rules/values.hpp"

namespace gltfaim {

/// Holds what the reader of rules knows of a mode.
struct Mode {
  std::string_view name;
  std::unique_ptr<Settings> (*make_settings)();
  /// These are its own keys. Modes may share a table, or give a key of the same name another
  /// meaning.
  std::vector<std::span<const Key>> keys{};
  /// It does not take these of the common keys, such as "target".
  std::vector<std::string_view> refused_keys{};
  std::vector<std::string_view> aliases{};
  /// This is one sentence on what it does, for editors and the studio.
  std::string_view purpose{};
  /// If it is set, a rule with no source is for the whole model.
  bool has_default_source = false;
};

template <class Own>
[[nodiscard]] std::unique_ptr<Settings> make_settings() {
  return std::make_unique<Own>();
}

/// All modes, and the keys that each takes. A key's number is its place in `key_names`.
class ModeTable {
 public:
  /// A key, and the modes in which it has this meaning. A key of every mode lists none.
  struct Meaning {
    const Key* key;
    std::vector<std::string_view> modes{};
  };

  explicit ModeTable(std::vector<Mode> modes);
  ModeTable(const ModeTable&) = delete;  // Its meanings point into it.
  ModeTable& operator=(const ModeTable&) = delete;

  [[nodiscard]] std::span<const Mode> modes() const { return modes_; }
  [[nodiscard]] Words mode_names() const { return mode_names_; }
  [[nodiscard]] Words key_names() const { return key_names_; }
  /// They are in the order of the tables. A name occurs once for each of its meanings.
  [[nodiscard]] std::span<const Meaning> meanings() const { return meanings_; }

  /// Returns null if no mode has this name or alias.
  [[nodiscard]] const Mode* find_mode(std::string_view typed) const;
  /// Returns null if the mode, which is one of `modes`, does not take the key.
  [[nodiscard]] const Key* find_key(const Mode& mode, std::size_t key) const;

 private:
  void describe_mode_key();
  void add_key(const Key& key, std::size_t mode);

  std::vector<Mode> modes_;
  std::vector<std::string_view> mode_names_;
  std::vector<std::string_view> key_names_;
  std::vector<Meaning> meanings_;
  std::vector<std::vector<const Key*>> keys_;  // By key, and then by mode.
  std::string mode_help_;
  std::string mode_schema_;
  Key mode_key_ = common_keys()[mode_key];
};

}  // namespace gltfaim
