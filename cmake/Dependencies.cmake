# All come from system packages; nothing is vendored or downloaded.
foreach(package IN ITEMS CLI11 draco FastFloat fmt glm meshoptimizer nlohmann_json pugixml simdjson spdlog TBB
                         TinyGLTF)
  find_package(${package} REQUIRED)
endforeach()

find_package(PkgConfig REQUIRED)
pkg_check_modules(qhull REQUIRED IMPORTED_TARGET qhull_r)
pkg_check_modules(qhull_static REQUIRED IMPORTED_TARGET qhullstatic_r)
pkg_check_modules(re2 REQUIRED IMPORTED_TARGET re2)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
pkg_check_modules(yaml REQUIRED IMPORTED_TARGET yaml-0.1)

# Most of a small run goes on loading shared libraries, so programs take archives where there are any.
set(is_program $<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>)
foreach(name IN ITEMS re2 yaml)
  find_library(GLTFAIM_${name}_ARCHIVE NAMES lib${name}.a ${name} HINTS ${${name}_LIBDIR})
  mark_as_advanced(GLTFAIM_${name}_ARCHIVE)
  set_property(TARGET PkgConfig::${name} PROPERTY INTERFACE_LINK_LIBRARIES
    $<IF:${is_program},${GLTFAIM_${name}_ARCHIVE},${name}>)
endforeach()
