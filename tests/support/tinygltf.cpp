#include "support/tinygltf.hpp"

#include <tiny_gltf.h>

namespace gltfaim::test {

bool tinygltf_loads(const fs::path& scene) {
  tinygltf::TinyGLTF loader;
  loader.SetImageLoader([](auto...) { return true; }, nullptr);  // decoding pixels is slow
  tinygltf::Model model;
  std::string error;
  std::string warning;
  return scene.extension() == ".gltf" ? loader.LoadASCIIFromFile(&model, &error, &warning, scene)
                                      : loader.LoadBinaryFromFile(&model, &error, &warning, scene);
}

}  // namespace gltfaim::test
