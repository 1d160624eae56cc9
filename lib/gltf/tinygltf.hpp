#pragma once

// Debian's Draco library exports an older tinygltf whose classes have another layout, and the
// loader would call whichever it met first. So the system's header is compiled in, under a name of
// its own and with no access to files or images.
#define tinygltf gltfaim_tinygltf
#define TINYGLTF_NO_EXTERNAL_IMAGE
#define TINYGLTF_NO_FS
#define TINYGLTF_NO_STB_IMAGE
#define TINYGLTF_NO_STB_IMAGE_WRITE
#include <tiny_gltf.h>
