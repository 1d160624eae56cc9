# What `cmake --install` puts where. The installed tree may be moved as a whole.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

install(TARGETS gltfaim gltfaim_tool EXPORT gltfaim
  INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY lib/include/gltfaim TYPE INCLUDE)
install(FILES rules/schema.json DESTINATION ${CMAKE_INSTALL_DATADIR}/gltfaim)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/gltfaim RENAME copyright)
# Debian's copyright files give the terms of each library that is compiled in.
foreach(package IN ITEMS fonts-dejavu-core libcli11-dev libdraco-dev libfast-float-dev libglm-dev
    libpugixml-dev libqhull-dev libre2-dev libspdlog-dev libtinygltf-dev libyaml-dev
    nlohmann-json3-dev)
  install(FILES /usr/share/doc/${package}/copyright OPTIONAL
    DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/gltfaim/licenses RENAME ${package}.txt)
endforeach()

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/gltfaim)
write_basic_package_version_file(gltfaimConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(EXPORT gltfaim NAMESPACE gltfaim:: FILE gltfaimTargets.cmake DESTINATION ${package_dir})
install(FILES cmake/gltfaimConfig.cmake cmake/AddScene.cmake
  ${PROJECT_BINARY_DIR}/gltfaimConfigVersion.cmake DESTINATION ${package_dir})

# The man page and the completion are written by a program, which a cross build cannot run.
if(NOT CMAKE_CROSSCOMPILING)
  add_custom_command(OUTPUT gltfaim.1 gltfaim.bash
    COMMAND gltfaim_manual_writer gltfaim.1 gltfaim.bash
    DEPENDS gltfaim_manual_writer
    VERBATIM)
  add_custom_target(gltfaim_manual ALL DEPENDS gltfaim.1 gltfaim.bash)
  install(FILES ${PROJECT_BINARY_DIR}/gltfaim.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES ${PROJECT_BINARY_DIR}/gltfaim.bash
    DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME gltfaim)
endif()
