#include "gltf/foreign_file.hpp"

#include <algorithm>
#include <initializer_list>

#include "core/text.hpp"

namespace gltfaim {

bool is_lfs_pointer(std::string_view start) { return start.starts_with("version https://git-lfs"); }

std::optional<ForeignFile> identify_foreign_file(std::string_view start) {
  using namespace std::string_view_literals;
  start = start.substr(0, signature_bytes);
  if (start.starts_with(utf8_bom)) start.remove_prefix(utf8_bom.size());
  const auto opens_with = [](std::string_view text, std::initializer_list<std::string_view> marks) {
    return std::ranges::any_of(marks,
                               [&](std::string_view mark) { return text.starts_with(mark); });
  };
  const std::string markup = lower_case(trim(start));

  if (is_lfs_pointer(start)) return {{"a Git LFS pointer", "run 'git lfs pull'"}};
  if (start.starts_with("\x1F\x8B\x08")) return {{"a gzip archive", "unpack it with gunzip"}};
  if (start.starts_with("\x28\xB5\x2F\xFD")) return {{"a zstd archive", "unpack it with unzstd"}};
  if (start.starts_with("PK\x03\x04")) return {{"a zip archive", "unpack it"}};
  if (opens_with(markup, {"<!doctype html", "<html", "<head", "<body", "<!--"})) {
    return {{"an HTML page", "download the file itself in place of the page about it"}};
  }
  if (markup.starts_with("<?xml")) return {{"an XML document", ""}};
  if (start.starts_with("b3dm")) return {{"a b3dm tile of 3D Tiles", "extract the GLB inside it"}};
  if (start.starts_with("i3dm")) return {{"an i3dm tile of 3D Tiles", "extract the GLB inside it"}};
  if (start.starts_with("cmpt")) return {{"a cmpt tile of 3D Tiles", "extract the GLBs inside it"}};
  if (opens_with(start, {"Kaydara FBX", "; FBX"})) return {{"an FBX file", "export it as glTF"}};
  if (start.starts_with("BLENDER")) return {{"a Blender file", "export it as glTF"}};
  if (opens_with(start, {"\xFF\xFE{\0"sv, "\xFE\xFF\0{"sv})) {
    return {{"text in UTF-16", "save it as UTF-8"}};
  }
  return std::nullopt;
}

}  // namespace gltfaim
