find_package(TinyGLTF REQUIRED)

add_executable(tinygltf_copy EXCLUDE_FROM_ALL tinygltf_copy.cpp)
target_compile_features(tinygltf_copy PRIVATE cxx_std_20)
target_link_libraries(tinygltf_copy PRIVATE TinyGLTF::TinyGLTF)
set_target_properties(tinygltf_copy PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
