option(GLTFAIM_PLAIN_THREADS "Use plain threads in place of oneTBB, for ThreadSanitizer" OFF)

# Without the option this is never built, but clang-tidy still learns how to read it.
add_library(gltfaim_plain_threads OBJECT EXCLUDE_FROM_ALL parallel.cpp)
target_link_libraries(gltfaim_plain_threads PRIVATE gltfaim_layers)

if(GLTFAIM_PLAIN_THREADS)
  set_source_files_properties(${PROJECT_SOURCE_DIR}/lib/core/linux/parallel.cpp
    TARGET_DIRECTORY gltfaim_layers PROPERTIES HEADER_FILE_ONLY ON)
  target_sources(gltfaim_layers PRIVATE parallel.cpp)
endif()
