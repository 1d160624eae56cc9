// A benchmark peer: the least that a tool built on tinygltf's model does, a load and a save.

#include <iostream>
#include <string>

#include <tiny_gltf.h>

int main(int argc, char** argv) {
  if (argc != 3) {
    std::cerr << "usage: tinygltf_copy INPUT.glb OUTPUT.glb\n";
    return 2;
  }
  tinygltf::TinyGLTF io;
  tinygltf::Model model;
  std::string error;
  std::string warning;
  if (!io.LoadBinaryFromFile(&model, &error, &warning, argv[1])) {
    std::cerr << argv[1] << ": " << error << '\n';
    return 1;
  }
  if (!io.WriteGltfSceneToFile(&model, argv[2], /*embedImages=*/true, /*embedBuffers=*/true,
                               /*prettyPrint=*/false, /*writeBinary=*/true)) {
    std::cerr << argv[2] << ": cannot be written\n";
    return 1;
  }
  return 0;
}
