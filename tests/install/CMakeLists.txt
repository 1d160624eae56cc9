# Each script installs or fetches the project in a temporary folder, and uses it from there.
function(add_install_test name script)
  add_test(NAME Install.${name}
    COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/${script} ${PROJECT_BINARY_DIR} ${ARGN})
  set_tests_properties(Install.${name} PROPERTIES
    ENVIRONMENT CXX=${CMAKE_CXX_COMPILER} LABELS slow SKIP_RETURN_CODE 77)
endfunction()

add_install_test(Files files_test.sh)
add_install_test(ManualAndCompletion help_test.sh)
add_install_test(DebianPackage package_test.sh)
add_install_test(FetchContent fetch_content_test.sh)
add_install_test(AddSceneWithNinja add_scene_test.sh Ninja)
add_install_test(AddSceneWithMake add_scene_test.sh "Unix Makefiles")

# It compiles the whole project, so it starts first and takes two of CTest's slots.
set_tests_properties(Install.FetchContent PROPERTIES COST 100 PROCESSORS 2)

# Tells clang-tidy and editors how the example is compiled.
add_executable(gltfaim_example EXCLUDE_FROM_ALL consumer/aim.cpp)
target_link_libraries(gltfaim_example PRIVATE gltfaim::gltfaim)
