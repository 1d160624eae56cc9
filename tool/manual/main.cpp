// Usage: gltfaim_manual_writer MAN_PAGE COMPLETION

#include <fstream>

#include "documents.hpp"

int main(int count, char** words) {
  const bool is_written = count == 3 &&
                          std::ofstream(words[1]) << gltfaim::tool::man_page() << std::flush &&
                          std::ofstream(words[2]) << gltfaim::tool::bash_completion() << std::flush;
  return is_written ? 0 : 1;
}
