# Black-box tests: they run the program and judge what it writes, linking none of its code.
find_package(draco REQUIRED)
find_package(meshoptimizer REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(gltfaim_cli_tests ${sources})
# Draco exports a tinygltf of its own, so the real one has to come first.
target_link_libraries(gltfaim_cli_tests PRIVATE
  gltfaim_test_support GTest::gtest_main -ltinygltf PkgConfig::stb
  draco::draco meshoptimizer::meshoptimizer)
target_compile_definitions(gltfaim_cli_tests PRIVATE GLTFAIM_PROGRAM="$<TARGET_FILE:gltfaim_tool>")
add_dependencies(gltfaim_cli_tests gltfaim_tool)

gtest_discover_tests(gltfaim_cli_tests DISCOVERY_MODE PRE_TEST)
