file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(gltfaim_tool ${sources})
add_executable(gltfaim::tool ALIAS gltfaim_tool)
set_target_properties(gltfaim_tool PROPERTIES
  OUTPUT_NAME gltfaim EXPORT_NAME tool RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
# A project that embeds this one compiles the program only if it has a use for it.
if(NOT PROJECT_IS_TOP_LEVEL AND NOT GLTFAIM_INSTALL)
  set_target_properties(gltfaim_tool PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
target_compile_definitions(gltfaim_tool PRIVATE GLTFAIM_VERSION="${PROJECT_VERSION}")
target_link_libraries(gltfaim_tool PRIVATE
  gltfaim_layers gltfaim_warnings CLI11::CLI11 spdlog::spdlog)
set_source_files_properties(huge_pages.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# CLI11 is slow to optimise, and gains nothing by it.
set_source_files_properties(arguments.cpp PROPERTIES
  COMPILE_OPTIONS $<$<CONFIG:Release>:-O1> SKIP_UNITY_BUILD_INCLUSION ON)
