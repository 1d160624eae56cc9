#include "support/shared.hpp"

#include <cstdlib>
#include <sstream>

namespace gltfaim::test {

fs::path shared_dir() {
  const char* chosen = std::getenv("GLTFAIM_SHARED");
  return fs::weakly_canonical(fs::absolute(chosen != nullptr ? chosen : GLTFAIM_DEFAULT_SHARED));
}

bool find_shared() {
  if (fs::exists(corpus("INDEX.tsv")) && fs::exists(shared_dir() / "reference")) return true;
  const char* ci = std::getenv("CI");
  if (ci != nullptr && std::string_view(ci) == "true") {
    ADD_FAILURE() << "CI needs the test data in " << shared_dir();
  }
  return false;
}

fs::path corpus(const fs::path& file) { return shared_dir() / "corpus" / file; }

std::vector<std::string> corpus_scenes() {
  std::istringstream index(read_file(corpus("INDEX.tsv")));
  std::vector<std::string> scenes;
  std::string row;
  std::getline(index, row);  // the heading
  while (std::getline(index, row)) scenes.push_back(row.substr(0, row.find('\t')));
  return scenes;
}

}  // namespace gltfaim::test
