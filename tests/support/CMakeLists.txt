# Builds scenes and measures results. It links none of the code under test.
add_library(gltfaim_test_support STATIC
  asset.cpp
  files.cpp
  measure.cpp
  pose.cpp
  process.cpp
  random.cpp
  rig.cpp
  shared.cpp
  tinygltf.cpp
  triangles.cpp)
target_include_directories(gltfaim_test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR}/..)
target_compile_features(gltfaim_test_support PUBLIC cxx_std_20)
target_link_libraries(gltfaim_test_support
  PUBLIC GTest::gmock GTest::gtest fmt::fmt glm::glm nlohmann_json::nlohmann_json
  PRIVATE TinyGLTF::TinyGLTF)
target_compile_options(gltfaim_test_support PRIVATE $<$<CONFIG:Release>:-O1>)
target_compile_definitions(gltfaim_test_support
  PRIVATE GLTFAIM_DEFAULT_SHARED="${PROJECT_SOURCE_DIR}/../shared")
