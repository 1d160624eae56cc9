find_package(GTest REQUIRED)
include(GoogleTest)

add_subdirectory(support)
add_subdirectory(bench)
add_subdirectory(threads)

# Test bodies take far longer to optimise than to run.
add_compile_options($<$<CONFIG:Release>:-O0>)
add_subdirectory(api)
add_subdirectory(cli)
add_subdirectory(fuzz)
if(GLTFAIM_INSTALL)
  add_subdirectory(install)
endif()

# Tests of single layers, in folders named as those of lib/.
file(GLOB sources CONFIGURE_DEPENDS core/*.cpp math/*.cpp gltf/*.cpp scene/*.cpp rules/*.cpp
  modes/*.cpp solve/*.cpp)
add_executable(gltfaim_unit_tests ${sources})
target_link_libraries(gltfaim_unit_tests PRIVATE
  gltfaim_layers gltfaim_test_support GTest::gtest_main)
gtest_discover_tests(gltfaim_unit_tests DISCOVERY_MODE PRE_TEST)

# Other people's libraries, judging what the program writes; and the manual against the code.
find_program(NODE node REQUIRED)
file(GLOB scripts CONFIGURE_DEPENDS clients/*.test.js project/*.test.js)
foreach(script IN LISTS scripts)
  cmake_path(GET script STEM name)
  add_test(NAME Script.${name} COMMAND ${NODE} --test ${script})
  set_tests_properties(Script.${name} PROPERTIES
    ENVIRONMENT GLTFAIM=$<TARGET_FILE:gltfaim_tool> LABELS slow)
endforeach()
