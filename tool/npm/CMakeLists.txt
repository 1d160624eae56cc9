# The one WebAssembly module of the npm package: lib/ and the program, with binding/ in place of
# their native parts. build.sh runs this with Emscripten.
cmake_minimum_required(VERSION 3.25)
project(gltfaim_wasm LANGUAGES C CXX)

set(GLTFAIM_SOURCES "" CACHE PATH "The folder of the libraries' sources")
set(GLTFAIM_VERSION "" CACHE STRING "The version that the program reports")
set(GLTFAIM_LINK_LEVEL -O2 CACHE STRING "With -O1, linking is a minute quicker and the module larger")
cmake_path(SET root NORMALIZE ${CMAKE_CURRENT_SOURCE_DIR}/../..)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
# Without contraction, results match the native program's. The libraries that are only headers come
# from the system, after Emscripten's own.
add_compile_options(-Os -fwasm-exceptions -msimd128 -ffp-contract=off "SHELL:-idirafter /usr/include")
add_compile_definitions(NDEBUG)

include(Libraries.cmake)

add_executable(gltfaim)
# Each folder is compiled as one file.
function(add_folder folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp ${ARGN})
  list(FILTER sources EXCLUDE REGEX "/lib/core/linux/")
  cmake_path(GET folder FILENAME name)
  target_sources(gltfaim PRIVATE ${sources})
  set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${name})
endfunction()
file(GLOB layers LIST_DIRECTORIES true CONFIGURE_DEPENDS ${root}/lib/*)
foreach(layer IN LISTS layers)
  add_folder(${layer} ${layer}/*/*.cpp)
endforeach()
add_folder(${root}/tool)
include(${root}/cmake/Font.cmake)
target_sources(gltfaim PRIVATE ${font_source})
add_folder(${CMAKE_CURRENT_SOURCE_DIR}/binding)
set_source_files_properties(${root}/lib/gltf/tinygltf.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

set_target_properties(gltfaim PROPERTIES SUFFIX .wasm UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
target_include_directories(gltfaim PRIVATE ${root}/lib ${root}/lib/include ${root}/tool)
target_compile_definitions(gltfaim PRIVATE
  GLTFAIM_VERSION="${GLTFAIM_VERSION}" FMT_HEADER_ONLY SPDLOG_FMT_EXTERNAL)
# Sizes are 32 bits here, so each narrowing must be one that somebody has checked.
target_compile_options(gltfaim PRIVATE -Wall -Wextra -Wshorten-64-to-32 -ferror-limit=0)
target_link_libraries(gltfaim PRIVATE draco meshoptimizer pugixml qhull re2 simdjson stb yaml)
# The module stands alone: src/instance.ts gives it all that it imports.
target_link_options(gltfaim PRIVATE ${GLTFAIM_LINK_LEVEL} -fwasm-exceptions --no-entry -sSTANDALONE_WASM
  -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=32MB -sMAXIMUM_MEMORY=4GB -sSTACK_SIZE=8MB
  -Wl,--stack-first -Wl,--strip-all)
