# The layers, each of which includes only those before it. The program and the tests link them
# statically; other programs get them through the public headers, from the shared library.
set(layers core math gltf scene rules constraint solve bake lint modes report preview pipeline infer api)

add_library(gltfaim_layers OBJECT)
foreach(layer IN LISTS layers)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${layer}/*.cpp)
  target_sources(gltfaim_layers PRIVATE ${sources})
  set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${layer})
endforeach()
set_source_files_properties(gltf/tinygltf.cpp PROPERTIES
  COMPILE_OPTIONS $<$<CONFIG:Release>:-O1> SKIP_UNITY_BUILD_INCLUSION ON)
include(${PROJECT_SOURCE_DIR}/cmake/Font.cmake)
target_sources(gltfaim_layers PRIVATE ${font_source})
set_target_properties(gltfaim_layers PROPERTIES
  POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON
  UNITY_BUILD_MODE GROUP)
target_include_directories(gltfaim_layers PUBLIC . include)
target_include_directories(gltfaim_layers SYSTEM
  PRIVATE $<TARGET_PROPERTY:TinyGLTF::TinyGLTF,INTERFACE_INCLUDE_DIRECTORIES>)
target_compile_definitions(gltfaim_layers PUBLIC $<$<CONFIG:Release>:GLM_FORCE_INLINE>)
target_compile_options(gltfaim_layers PRIVATE -fno-math-errno)
target_compile_features(gltfaim_layers PUBLIC cxx_std_20)
target_link_libraries(gltfaim_layers
  PRIVATE $<IF:${is_program},PkgConfig::qhull_static,PkgConfig::qhull>)
# Draco exports an old stb of its own, so the real one comes first.
target_link_libraries(gltfaim_layers
  PUBLIC fmt::fmt glm::glm
  PRIVATE gltfaim_warnings PkgConfig::stb $<IF:${is_program},draco::draco_static,draco::draco>
          meshoptimizer::meshoptimizer nlohmann_json::nlohmann_json simdjson::simdjson TBB::tbb
          FastFloat::fast_float pugixml::static PkgConfig::re2 PkgConfig::yaml)

set(exports ${PROJECT_SOURCE_DIR}/cmake/exports.map)
add_library(gltfaim SHARED)
add_library(gltfaim::gltfaim ALIAS gltfaim)
set_target_properties(gltfaim PROPERTIES
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
  CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON LINK_DEPENDS ${exports})
target_include_directories(gltfaim PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_compile_features(gltfaim PUBLIC cxx_std_20)
target_link_options(gltfaim PRIVATE LINKER:--version-script=${exports})
target_link_libraries(gltfaim PRIVATE gltfaim_layers gltfaim_warnings)
