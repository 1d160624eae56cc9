# The fuzz targets are plain functions. Every build replays them over the seeds and over the inputs
# that once broke them; run.sh also links each to libFuzzer.
option(GLTFAIM_FUZZ "Link the fuzz targets to libFuzzer; needs Clang" OFF)

add_library(gltfaim_fuzz_targets STATIC bones.cpp geometry.cpp rules.cpp solve.cpp splice.cpp)
target_include_directories(gltfaim_fuzz_targets PUBLIC ..)
target_link_libraries(gltfaim_fuzz_targets
  PUBLIC gltfaim_layers PRIVATE gltfaim_test_support)

add_executable(gltfaim_fuzz_replay replay_test.cpp)
target_compile_definitions(gltfaim_fuzz_replay PRIVATE PROJECT_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(gltfaim_fuzz_replay PRIVATE
  gltfaim_fuzz_targets gltfaim_test_support GTest::gtest_main)
gtest_discover_tests(gltfaim_fuzz_replay DISCOVERY_MODE PRE_TEST)

# Only the code under test guides the fuzzer, not the code that judges it.
if(GLTFAIM_FUZZ)
  target_compile_options(gltfaim_layers PRIVATE -fsanitize=fuzzer-no-link)
endif()

# Without the option these are never built, but clang-tidy still learns how to read their sources.
foreach(name IN ITEMS splice geometry rules solve bones)
  add_executable(fuzz_${name} EXCLUDE_FROM_ALL entry.cpp)
  target_compile_definitions(fuzz_${name} PRIVATE FUZZ_TARGET=${name})
  target_link_libraries(fuzz_${name} PRIVATE gltfaim_fuzz_targets)
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
endforeach()
target_sources(fuzz_splice PRIVATE scene_mutator.cpp)
target_sources(fuzz_geometry PRIVATE scene_mutator.cpp)
