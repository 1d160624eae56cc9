# One Debian package of all that is installed. dpkg-shlibdeps works out what it depends on.
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The gltfaim project")
set(CPACK_PACKAGE_DESCRIPTION
"gltfaim turns nodes toward targets or onto surfaces, as rules say, and leaves
every other byte of the scene as it was. This package holds the program, the
C++ library with its headers, and the CMake package.")
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS fonts-droid-fallback)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
include(CPack)
