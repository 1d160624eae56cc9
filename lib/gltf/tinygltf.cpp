#include <fstream>  // Its writer needs this even with no file access.

#define TINYGLTF_IMPLEMENTATION
#include "gltf/tinygltf.hpp"
