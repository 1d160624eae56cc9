file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(gltfaim_tool ${sources})
set_target_properties(gltfaim_tool PROPERTIES
  OUTPUT_NAME gltfaim RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
target_compile_definitions(gltfaim_tool PRIVATE GLTFAIM_VERSION="${PROJECT_VERSION}")
target_link_libraries(gltfaim_tool PRIVATE
  gltfaim_layers gltfaim_warnings CLI11::CLI11 spdlog::spdlog)
# CLI11 is slow to optimise, and gains nothing by it.
set_source_files_properties(arguments.cpp PROPERTIES
  COMPILE_OPTIONS $<$<CONFIG:Release>:-O1> SKIP_UNITY_BUILD_INCLUSION ON)
