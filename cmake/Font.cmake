# Compiles a font into the program, so that pictures have text wherever it runs. Gzip halves it.
find_file(GLTFAIM_FONT DejaVuSans.ttf REQUIRED NO_CMAKE_FIND_ROOT_PATH
  PATHS /usr/share/fonts /usr/local/share/fonts
  PATH_SUFFIXES truetype/dejavu dejavu dejavu-sans-fonts TTF
  DOC "The TrueType font of previews")

set(font_source ${PROJECT_BINARY_DIR}/packed_font.cpp)
file(SHA256 ${GLTFAIM_FONT} font_hash)
if(NOT EXISTS ${font_source} OR NOT font_hash STREQUAL GLTFAIM_FONT_HASH)
  execute_process(COMMAND gzip -9 --no-name INPUT_FILE ${GLTFAIM_FONT}
    OUTPUT_FILE ${PROJECT_BINARY_DIR}/font.gz COMMAND_ERROR_IS_FATAL ANY)
  # The deflated bytes follow a header of ten.
  file(READ ${PROJECT_BINARY_DIR}/font.gz font_bytes OFFSET 10 HEX)
  string(REGEX REPLACE ".." "\\\\x\\0" font_bytes ${font_bytes})
  file(WRITE ${font_source}
    "#include <string_view>\n"
    "namespace gltfaim::picture {\n"
    "using namespace std::string_view_literals;\n"
    "std::string_view deflated_font() { return \"${font_bytes}\"sv; }\n"
    "}\n")
  set(GLTFAIM_FONT_HASH ${font_hash} CACHE INTERNAL "")
endif()
