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
