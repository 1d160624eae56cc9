#include "gltf/document.hpp"

#include <algorithm>
#include <tuple>

#include <fmt/format.h>

#include "core/error.hpp"
#include "core/limits.hpp"
#include "core/narrow.hpp"
#include "core/parallel.hpp"
#include "core/text.hpp"

namespace gltfaim {
namespace {

std::vector<Json> elements_if_array(const Json& json) {
  return json.is_array() ? json.elements() : std::vector<Json>();
}

/// Returns the major and the minor number of a version, with -1 for one that cannot be read.
std::pair<double, double> version_numbers(const Json& version) {
  const std::string text = version.is_string() ? version.string() : std::string(version.raw());
  const std::vector<std::string_view> parts = split(trim(text), '.');
  return {parse_number(parts[0]).value_or(-1),
          parts.size() > 1 ? parse_number(parts[1]).value_or(-1) : 0};
}

bool is_audio_cone(const Json& emitter) {
  if (emitter.find("type").spells("global")) return false;
  const Json positional = emitter.find("positional") ? emitter["positional"] : emitter;
  if (const Json shape = positional.find("shapeType")) return shape.spells("cone");
  // Older drafts have no shape, and a cone of a full turn by default.
  return parse_number(positional.find("coneInnerAngle").raw()).value_or(infinity) < 6.28;
}

}  // namespace

Document::Document(const Blob& file, std::string name, Log& log)
    : container_(read_container(file, name)), source_{std::move(name), {}} {
  read_text();
  index_ = build_index(source_, log);
  check_version();
  if (const Json nodes = (*this)["nodes"]; nodes && !nodes.is_array() && !nodes.is_null()) {
    nodes.fail("expected an array");
  }
  lights_ = elements_if_array((*this)["extensions"].find("KHR_lights_punctual").find("lights"));
  check_references();
  find_audio_cones();
  warn_of_damage(log);
}

void Document::read_text() {
  const std::uint64_t size = container_.json.size();
  if (size > limits::json_bytes) throw Error(name(), "the scene's JSON is larger than 4 GiB");
  storage_ = std::make_unique_for_overwrite<char[]>(size_in_memory(size + index_padding));
  constexpr std::uint64_t slice_bytes = 4U << 20U;
  parallel_for(size_in_memory((size + slice_bytes - 1) / slice_bytes), 1, [&](std::size_t slice) {
    const std::uint64_t at = slice * slice_bytes;
    container_.json.slice(at, std::min(slice_bytes, size - at)).read_into(storage_.get() + at);
  });

  std::string_view text(storage_.get(), size_in_memory(size));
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
  if (version_numbers(version).first != 2) {
    version.fail(fmt::format("this is glTF {}; only glTF 2 can be read", version.raw()));
  }
  if (const Json least = asset["minVersion"];
      least && version_numbers(least) > std::pair{2.0, 0.0}) {
    least.fail(fmt::format("the minVersion is {}, and gltfaim knows only glTF 2.0", least.raw()));
  }
}

void Document::check_references() {
  const std::size_t meshes = list("meshes").size();
  const std::size_t skins = list("skins").size();
  const std::size_t cameras = list("cameras").size();
  for (NodeId id = 0; id < nodes().size(); ++id) {
    const auto check = [&](std::uint32_t& index, std::size_t count, std::string_view key) {
      if (index == none || index < count) return;
      const Json owner =
          key == "light" ? json_of(id)["extensions"].find("KHR_lights_punctual") : json_of(id);
      const Json reference = owner.find(key);
      index_.mark_damaged(id,
                          {reference ? reference : json_of(id),
                           fmt::format("there is no {} {}: the scene has {}", key, index, count)});
      index = none;
    };
    Node& node = index_.nodes[id];
    check(node.mesh, meshes, "mesh");
    check(node.skin, skins, "skin");
    check(node.camera, cameras, "camera");
    check(node.light, lights_.size(), "light");
  }
}

void Document::find_audio_cones() {
  // The extension has had all of these names.
  for (const char* name : {"KHR_audio_emitter", "KHR_audio", "OMI_audio_emitter"}) {
    const Json extension = (*this)["extensions"].find(name);
    std::vector<bool> is_cone;
    for (const char* key : {"emitters", "audioEmitters"}) {
      for (const Json& one : elements_if_array(extension.find(key)))
        is_cone.push_back(is_audio_cone(one));
    }
    const auto names_cone = [&](const Json& reference) {
      const double index = parse_number(reference.raw()).value_or(-1);
      return index >= 0 && index < static_cast<double>(is_cone.size()) &&
             is_cone[static_cast<std::size_t>(index)];
    };
    for (NodeId id = 0; id < nodes().size() && !is_cone.empty(); ++id) {
      const Json use = json_of(id).find("extensions").find(name);
      if (names_cone(use.find("emitter")) || names_cone(use.find("audioEmitter")) ||
          std::ranges::any_of(elements_if_array(use.find("emitters")), names_cone)) {
        index_.nodes[id].has_audio_cone = true;
      }
    }
  }
}

void Document::warn_of_damage(Log& log) const {
  const auto warn = [&](const Damage& damage) {
    log.warning("damaged places", [&] {
      return Diagnostic{.where = damage.place.where(),
                        .message = damage.message,
                        .hint = "this is left as it is, and is an error only if a rule needs it"};
    });
  };
  for (const auto& [node, damage] : index_.damage) warn(damage);
  for (const Json& scene : list("scenes")) {
    const std::optional<Damage> damage = scene.try_read([&](const Json& json) {
      for (const Json& root : json["nodes"].elements())
        std::ignore = root.index(nodes().size(), "node");
    });
    if (damage) warn(*damage);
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
  return lists_.emplace(key, elements_if_array((*this)[key])).first->second;
}

Json Document::follow(const Json& reference, std::string_view key, std::string_view noun) const {
  const std::span<const Json> all = list(key);
  return all[reference.index(all.size(), noun)];
}

NodeId Document::add_root(std::string_view name, AddedRoot root) {
  added_root_ = std::move(root);
  added_root_.node = static_cast<NodeId>(nodes().size());
  index_.nodes.emplace_back().name = name;
  return added_root_.node;
}

Json Document::json_of(NodeId id) const {
  if (id == added_root_.node) return {};
  const Node& node = nodes()[id];
  return {source_, text().substr(node.begin, node.end - node.begin)};
}

}  // namespace gltfaim
