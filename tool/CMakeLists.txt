# The program and the writer of its man page share the tables of commands and flags.
add_library(gltfaim_usage STATIC usage.cpp)
target_include_directories(gltfaim_usage PUBLIC .)
target_compile_definitions(gltfaim_usage PUBLIC GLTFAIM_VERSION="${PROJECT_VERSION}")
target_compile_options(gltfaim_usage PRIVATE $<$<CONFIG:Release>:-O1>)
target_include_directories(gltfaim_usage
  PRIVATE $<TARGET_PROPERTY:gltfaim_layers,INTERFACE_INCLUDE_DIRECTORIES>)
target_compile_features(gltfaim_usage PUBLIC cxx_std_20)
target_link_libraries(gltfaim_usage PRIVATE gltfaim_warnings fmt::fmt)

file(GLOB sources CONFIGURE_DEPENDS *.cpp native/*.cpp)
list(FILTER sources EXCLUDE REGEX "/usage\\.cpp$")
add_executable(gltfaim_tool ${sources})
add_executable(gltfaim::tool ALIAS gltfaim_tool)
set_target_properties(gltfaim_tool PROPERTIES
  OUTPUT_NAME gltfaim EXPORT_NAME tool RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
# A project that embeds this one compiles the program only if it has a use for it.
if(NOT PROJECT_IS_TOP_LEVEL AND NOT GLTFAIM_INSTALL)
  set_target_properties(gltfaim_tool gltfaim_usage PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
# It uses only the public API, but links the layers statically, as that starts sooner.
target_link_libraries(gltfaim_tool PRIVATE
  gltfaim_usage gltfaim_layers gltfaim_warnings CLI11::CLI11 spdlog::spdlog_header_only)
set_source_files_properties(native/huge_pages.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# CLI11 is slow to optimise, and gains nothing by it.
set_source_files_properties(arguments.cpp PROPERTIES
  COMPILE_OPTIONS $<$<CONFIG:Release>:-O1> SKIP_UNITY_BUILD_INCLUSION ON)

add_executable(gltfaim_manual_writer EXCLUDE_FROM_ALL
  manual/completion.cpp manual/main.cpp manual/man_page.cpp)
target_link_libraries(gltfaim_manual_writer PRIVATE gltfaim_usage gltfaim_layers gltfaim_warnings)
