# Black-box tests: they run the program and judge what it writes, linking none of its code.
find_package(draco REQUIRED)
find_package(meshoptimizer REQUIRED)

add_executable(gltfaim_cli_tests
  cli.cpp
  compress.cpp
  align_normal_test.cpp
  bake_test.cpp
  batch_test.cpp
  commands_test.cpp
  geometry_test.cpp
  look_at_test.cpp
  output_test.cpp
  real_scenes_test.cpp
  rule_file_test.cpp
  safety_test.cpp
  selection_test.cpp
  solving_test.cpp
  turn_toward_test.cpp)
target_link_libraries(gltfaim_cli_tests PRIVATE
  gltfaim_test_support GTest::gtest_main draco::draco meshoptimizer::meshoptimizer)
target_precompile_headers(gltfaim_cli_tests PRIVATE cli.hpp)
target_compile_definitions(gltfaim_cli_tests PRIVATE GLTFAIM_PROGRAM="$<TARGET_FILE:gltfaim_tool>")
add_dependencies(gltfaim_cli_tests gltfaim_tool)

gtest_discover_tests(gltfaim_cli_tests DISCOVERY_MODE PRE_TEST)
