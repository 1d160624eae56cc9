# The libraries that the native build links, compiled from Debian's sources. Only what gltfaim calls
# is built.

# add_source_library(<name> <folder> INCLUDE <folder> FILES <glob>... [EXCLUDE <regex>])
function(add_source_library name folder)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "INCLUDE;EXCLUDE" FILES)
  list(TRANSFORM arg_FILES PREPEND ${GLTFAIM_SOURCES}/${folder}/)
  file(GLOB_RECURSE sources ${arg_FILES})
  if(arg_EXCLUDE)
    list(FILTER sources EXCLUDE REGEX ${arg_EXCLUDE})
  endif()
  add_library(${name} STATIC ${sources})
  target_include_directories(${name} SYSTEM PUBLIC ${GLTFAIM_SOURCES}/${folder}/${arg_INCLUDE})
  target_compile_options(${name} PRIVATE -w)
  set_target_properties(${name} PROPERTIES UNITY_BUILD ON CXX_STANDARD 17)
endfunction()

add_source_library(draco draco/src/draco INCLUDE ..
  FILES attributes/*.cc compression/*.cc core/*.cc mesh/*.cc metadata/*.cc point_cloud/*.cc
  EXCLUDE "(_test|test_utils|encode[a-z_]*|encoding|builder|cleanup|splitter|stripifier|equivalent)\\.cc$")
set(features POINT_CLOUD_COMPRESSION MESH_COMPRESSION NORMAL_ENCODING STANDARD_EDGEBREAKER
  PREDICTIVE_EDGEBREAKER BACKWARDS_COMPATIBILITY)
list(TRANSFORM features REPLACE ".+" "#define DRACO_\\0_SUPPORTED\n")
list(JOIN features "" features)
file(CONFIGURE OUTPUT generated/draco/draco_features.h CONTENT "${features}")
target_include_directories(draco SYSTEM PUBLIC ${CMAKE_CURRENT_BINARY_DIR}/generated)

add_source_library(meshoptimizer meshoptimizer/src INCLUDE .
  FILES indexcodec.cpp vertexcodec.cpp vertexfilter.cpp)

add_source_library(pugixml pugixml/src INCLUDE . FILES pugixml.cpp)
target_compile_definitions(pugixml PUBLIC PUGIXML_NO_XPATH)

add_source_library(qhull qhull/src INCLUDE . FILES libqhull_r/*.c EXCLUDE rbox)

add_source_library(re2 re2 INCLUDE . FILES re2/*.cc util/rune.cc util/strutil.cc
  EXCLUDE "/(testing|fuzzing)/|/set\\.cc$")
# These files clash with the others.
set_source_files_properties(
  ${GLTFAIM_SOURCES}/re2/re2/nfa.cc ${GLTFAIM_SOURCES}/re2/re2/onepass.cc
  ${GLTFAIM_SOURCES}/re2/re2/prefilter.cc ${GLTFAIM_SOURCES}/re2/re2/prefilter_tree.cc
  ${GLTFAIM_SOURCES}/re2/re2/prog.cc PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

add_source_library(simdjson simdjson INCLUDE include FILES src/simdjson.cpp)
target_include_directories(simdjson PRIVATE ${GLTFAIM_SOURCES}/simdjson/src)
target_compile_definitions(simdjson PUBLIC SIMDJSON_NO_PORTABILITY_WARNING)

add_source_library(yaml libyaml INCLUDE include FILES src/*.c EXCLUDE "/(dumper|emitter|writer)\\.c$")
set_target_properties(yaml PROPERTIES UNITY_BUILD OFF)
target_compile_definitions(yaml PRIVATE
  YAML_VERSION_STRING="0.2.5" YAML_VERSION_MAJOR=0 YAML_VERSION_MINOR=2 YAML_VERSION_PATCH=5)

file(CONFIGURE OUTPUT generated/stb.c CONTENT [[
#include <stb_image.h>
#include <stb_image_write.h>
#include <stb_truetype.h>
]])
add_library(stb STATIC ${CMAKE_CURRENT_BINARY_DIR}/generated/stb.c)
target_include_directories(stb SYSTEM PUBLIC /usr/include/stb)
target_compile_definitions(stb PRIVATE STBI_NO_STDIO STBI_WRITE_NO_STDIO
  STB_IMAGE_IMPLEMENTATION STB_IMAGE_WRITE_IMPLEMENTATION STB_TRUETYPE_IMPLEMENTATION)
