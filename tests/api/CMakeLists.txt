# The library as other programs see it: the public headers and the shared library, nothing else.
add_executable(gltfaim_api_tests batch_test.cpp gltfaim_test.cpp guides_test.cpp
  ../releases/0.1/headers_test.cpp)
target_link_libraries(gltfaim_api_tests PRIVATE
  gltfaim::gltfaim gltfaim_test_support GTest::gtest_main)
gtest_discover_tests(gltfaim_api_tests DISCOVERY_MODE PRE_TEST)
