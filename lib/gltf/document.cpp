#include "gltf/document.hpp"

#include <algorithm>
#include <tuple>

#include <fmt/core.h>

#include "core/error.hpp"
#include "core/limits.hpp"

namespace gltfaim {

Document::Document(const Blob& file, std::string name, Log& log)
    : container_(read_container(file, name)), source_{std::move(name), {}} {
  read_text();
  index_ = build_index(source_, log);
  check_version();
  lights_ = (*this)["extensions"]["KHR_lights_punctual"]["lights"].elements();
  check_references();
}

void Document::read_text() {
  const std::uint64_t size = container_.json.size();
  if (size > limits::json_bytes) throw Error(name(), "the scene's JSON is larger than 4 GiB");
  storage_ = std::make_unique_for_overwrite<char[]>(size + index_padding);
  container_.json.read_into(storage_.get());

  std::string_view text(storage_.get(), size);
  if (container_.format == Format::glb) {
    while (text.ends_with('\0')) text.remove_suffix(1);  // Some exporters pad so.
    for (int i = 0; i < 3 && text.ends_with(' '); ++i) text.remove_suffix(1);
  }
  std::fill(&storage_[text.size()], storage_.get() + size + index_padding, ' ');
  source_.text = text;
}

void Document::check_version() const {
  const Json asset = (*this)["asset"];
  if (!asset) throw Error(name(), "this JSON is not glTF: it has no 'asset'");
  const Json version = asset.require("version");
  const std::string_view number = version.raw().substr(version.is_string() ? 1 : 0);
  if (!number.starts_with('2')) {
    version.fail(fmt::format("this is glTF {}; only glTF 2 can be read", version.raw()));
  }
}

void Document::check_references() const {
  if (const Json nodes = (*this)["nodes"]; nodes && !nodes.is_array()) {
    nodes.fail("expected an array");
  }
  const std::size_t meshes = list("meshes").size();
  const std::size_t skins = list("skins").size();
  const std::size_t cameras = list("cameras").size();
  for (NodeId id = 0; id < nodes().size(); ++id) {
    const auto check = [&](std::uint32_t index, std::size_t count, std::string_view key) {
      if (index == none || index < count) return;
      const Json owner =
          key == "light" ? json_of(id)["extensions"]["KHR_lights_punctual"] : json_of(id);
      std::ignore = owner[key].index(count, key);
    };
    const Node& node = nodes()[id];
    check(node.mesh, meshes, "mesh");
    check(node.skin, skins, "skin");
    check(node.camera, cameras, "camera");
    check(node.light, lights_.size(), "light");
  }
  for (const Json& scene : list("scenes")) {
    for (const Json& root : scene["nodes"].elements()) {
      std::ignore = root.index(nodes().size(), "node");
    }
  }
}

Json Document::root() const {
  const std::size_t begin = text().find('{');
  return {source_, text().substr(begin, text().rfind('}') + 1 - begin)};
}

Json Document::operator[](std::string_view key) const {
  const auto member = index_.root_members.find(key);
  return member == index_.root_members.end() ? Json() : member->second;
}

std::span<const Json> Document::list(std::string_view key) const {
  const std::lock_guard lock(lists_mutex_);
  const auto known = lists_.find(key);
  if (known != lists_.end()) return known->second;
  return lists_.emplace(key, (*this)[key].elements()).first->second;
}

Json Document::follow(const Json& reference, std::string_view key, std::string_view noun) const {
  const std::span<const Json> all = list(key);
  return all[reference.index(all.size(), noun)];
}

Json Document::json_of(NodeId id) const {
  const Node& node = nodes()[id];
  return {source_, text().substr(node.begin, node.end - node.begin)};
}

}  // namespace gltfaim
