# Defines gltfaim::gltfaim (the library), gltfaim::tool (the program) and gltfaim_add_scene().
# The public headers use only the standard library, so there is nothing else to find.
if(CMAKE_VERSION VERSION_LESS 3.25)
  set(gltfaim_FOUND FALSE)
  set(gltfaim_NOT_FOUND_MESSAGE "gltfaim needs CMake 3.25 or later")
  return()
endif()

include("${CMAKE_CURRENT_LIST_DIR}/gltfaimTargets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/AddScene.cmake")
