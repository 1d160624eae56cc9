cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES CXX)

if(GLTFAIM_REPOSITORY)
  include(FetchContent)
  FetchContent_Declare(gltfaim GIT_REPOSITORY ${GLTFAIM_REPOSITORY} GIT_TAG main)
  FetchContent_MakeAvailable(gltfaim)
else()
  find_package(gltfaim 0.1 REQUIRED)
endif()

add_executable(aim aim.cpp)
target_link_libraries(aim PRIVATE gltfaim::gltfaim)

gltfaim_add_scene(gallery SCENE gallery.glb RULES gallery.yaml OUTPUT gallery.glb)
