# Compiles a font into the program, so that pictures have text wherever it runs.
find_file(GLTFAIM_FONT DejaVuSans.ttf REQUIRED NO_CMAKE_FIND_ROOT_PATH
  PATHS /usr/share/fonts /usr/local/share/fonts
  PATH_SUFFIXES truetype/dejavu dejavu dejavu-sans-fonts TTF
  DOC "The TrueType font of previews")

set(font_source ${PROJECT_BINARY_DIR}/built_in_font.cpp)
file(SHA256 ${GLTFAIM_FONT} font_hash)
if(NOT EXISTS ${font_source} OR NOT font_hash STREQUAL GLTFAIM_FONT_HASH)
  file(READ ${GLTFAIM_FONT} font_bytes HEX)
  string(REGEX REPLACE ".." "\\\\x\\0" font_bytes ${font_bytes})
  file(WRITE ${font_source}
    "namespace gltfaim::picture {\n"
    "const char* built_in_font() { return \"${font_bytes}\"; }\n"
    "}\n")
  set(GLTFAIM_FONT_HASH ${font_hash} CACHE INTERNAL "")
endif()
