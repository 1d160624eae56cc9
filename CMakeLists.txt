cmake_minimum_required(VERSION 3.25)
project(gltfaim VERSION 0.2.0 LANGUAGES C CXX
  DESCRIPTION "Aims and aligns nodes in glTF scenes, exactly and losslessly")

option(GLTFAIM_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(GLTFAIM_INSTALL "Generate the install rules" ${PROJECT_IS_TOP_LEVEL})
option(GLTFAIM_WERROR "Treat warnings in the source as errors" OFF)

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
endif()
set(CMAKE_CXX_EXTENSIONS OFF)
# Each folder is compiled as one file, which takes less than half the time.
if(NOT DEFINED CMAKE_UNITY_BUILD)
  set(CMAKE_UNITY_BUILD ON)
endif()
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

include(cmake/AddScene.cmake)
include(cmake/Dependencies.cmake)

add_library(gltfaim_warnings INTERFACE)
target_compile_options(gltfaim_warnings INTERFACE
  -Wall -Wextra -Wshadow -Wconversion $<$<BOOL:${GLTFAIM_WERROR}>:-Werror>)

add_subdirectory(lib)
add_subdirectory(tool)

if(GLTFAIM_INSTALL)
  include(cmake/Install.cmake)
  if(PROJECT_IS_TOP_LEVEL)
    include(cmake/Package.cmake)
  endif()
endif()

if(GLTFAIM_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
