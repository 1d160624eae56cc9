#include "host.hpp"

#include <system_error>

namespace gltfaim::host {

int checked(int result) {
  if (result < 0) throw std::system_error(-result, std::generic_category());
  return result;
}

std::string text_of(int result) {
  std::string text(static_cast<std::size_t>(checked(result)), '\0');
  take(text.data());
  return text;
}

}  // namespace gltfaim::host
