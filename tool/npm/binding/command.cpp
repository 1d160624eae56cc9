#include "commands.hpp"
#include "core/text.hpp"
#include "host.hpp"

namespace gltfaim {

/// Runs the program on the words that JavaScript keeps, each of which ends in a null character.
int GLTFAIM_EXPORT(run_command)(int length) {
  const std::string line = host::text_of(length);
  const std::vector<std::string_view> words = split(line, '\0');
  return static_cast<int>(tool::run_program({words.begin(), words.end() - 1}));
}

}  // namespace gltfaim
