#include <algorithm>
#include <random>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "core/text.hpp"
#include "fuzz/chunks.hpp"
#include "fuzz/targets.hpp"
#include "gltf/export.hpp"
#include "gltf/uri.hpp"
#include "scene/hierarchy.hpp"

namespace gltfaim::fuzz {
namespace {

using Value = nlohmann::json;
using Bytes = std::optional<std::string>;

const Value absent;

const Value& member(const Value& object, std::string_view key) {
  return object.contains(key) ? object[key] : absent;
}

const Value& element(const Value& array, const Value& index) {
  const bool is_within =
      array.is_array() && index.is_number() && index >= 0 && index < array.size();
  return is_within ? array[index.get<std::size_t>()] : absent;
}

/// A scene file as nlohmann's parser sees it.
struct Reading {
  explicit Reading(std::string_view file) : chunks(file) {
    std::string_view text = chunks.json;
    while (chunks.is_glb && text.ends_with('\0')) text.remove_suffix(1);
    try {
      root = Value::parse(text);
      is_json = text.find('\0') == std::string_view::npos;  // nlohmann takes it for the end.
    } catch (const Value::exception& error) {
      const std::string_view reason = error.what();
      is_beyond_nlohmann = reason.find("surrogate U+") != std::string_view::npos ||
                           reason.find("ill-formed UTF-8") != std::string_view::npos ||
                           reason.find("number overflow") != std::string_view::npos;
    }
  }

  [[nodiscard]] const Value& at(std::string_view list, const Value& index) const {
    return element(member(root, list), index);
  }

  /// The bytes of a buffer or an image that has them in a URI.
  [[nodiscard]] static Bytes embedded(const Value& owner) {
    const Value& uri = member(owner, "uri");
    if (!uri.is_string() || kind_of_uri(uri.get<std::string>()) != UriKind::data) return {};
    return decode_data_uri(uri.get<std::string>());
  }

  /// Empty unless the view lies within a buffer that is at hand.
  [[nodiscard]] Bytes bytes_of(const Value& view) const {
    const Value& buffer = at("buffers", member(view, "buffer"));
    const bool is_chunk =
        member(view, "buffer") == 0 && chunks.binary && (!buffer.contains("uri") || !chunks.is_glb);
    const Bytes bytes = is_chunk ? chunks.binary : embedded(buffer);
    const Value offset = view.contains("byteOffset") ? view["byteOffset"] : Value(0U);
    const Value& size = member(view, "byteLength");
    if (!bytes || !offset.is_number_unsigned() || !size.is_number_unsigned()) return {};
    const double end = offset.get<double>() + size.get<double>();
    const Value& claimed = member(buffer, "byteLength");
    if (!claimed.is_number() || claimed > bytes->size() || claimed < end) return {};
    return bytes->substr(offset, size);
  }

  [[nodiscard]] bool holds(const Value& accessor, std::span<const float> numbers) const {
    const Value& view = at("bufferViews", member(at("accessors", accessor), "bufferView"));
    return bytes_of(view) ==
           std::string(reinterpret_cast<const char*>(numbers.data()), numbers.size_bytes());
  }

  Chunks chunks;
  Value root;
  bool is_json = false;
  bool is_beyond_nlohmann = false;  ///< It met a value that JSON allows and it does not.
};

Affine affine_of(const Value& node) {
  using Numbers = std::vector<double>;
  if (node.contains("matrix")) {
    const Numbers m = node["matrix"];
    return {{m[0], m[1], m[2], m[4], m[5], m[6], m[8], m[9], m[10]}, {m[12], m[13], m[14]}};
  }
  const Numbers t = node.value("translation", Numbers{0, 0, 0});
  const Numbers r = node.value("rotation", Numbers{0, 0, 0, 1});
  const Numbers s = node.value("scale", Numbers{1, 1, 1});
  const Mat3 axes = mat3_cast(normalize(Quat(r[3], r[0], r[1], r[2])));
  return {{axes[0] * s[0], axes[1] * s[1], axes[2] * s[2]}, {t[0], t[1], t[2]}};
}

/// Whether the node's JSON means `expected`. Shear is lost when a matrix has to become TRS.
bool means(const Value& node, Transform expected) {
  if (!node.contains("matrix")) expected.shear = zero;
  const Affine a = affine_of(node);
  const Affine b = expected.affine();
  const double size = std::max({largest_part(expected.scale), largest_part(expected.shear), 1.0});
  if (size > 1e300) return true;  // The comparison itself would overflow.
  const auto agrees = [&](int i) { return largest_part(a.linear[i] - b.linear[i]) <= 1e-9 * size; };
  return a.origin == b.origin && agrees(0) && agrees(1) && agrees(2);
}

void judge_index(const Document& document, const Hierarchy& hierarchy, const Reading& input) {
  require(document.nodes().size() == member(input.root, "nodes").size(), "all nodes are found");
  for (NodeId id = 0; id < document.nodes().size(); ++id) {
    const Node& node = document.nodes()[id];
    const Value& json = input.at("nodes", id);
    if (node.is_damaged) continue;
    require(Value::parse(document.json_of(id).raw()) == json, "a node's span is its JSON");
    require(means(json, node.local), "a node's transform is read");
    const Value& name = member(json, "name");
    require(node.name == (name.is_string() ? name.get<std::string>() : ""), "a name is read");
    for (const Value& child : member(json, "children")) {
      if (document.nodes()[child].is_damaged) continue;
      require(document.nodes()[child].parent == id, "a child knows its parent");
      require(hierarchy.contains(id, child), "a subtree holds the children");
    }
  }
}

Edits random_edits(const Document& document, std::minstd_rand& random) {
  const auto chance = [&] { return random() % 2 == 0; };
  const auto number = [&] { return static_cast<float>(random() % 2001) / 1000 - 1; };
  const auto numbers = [&](std::size_t count) {
    std::vector<float> all(count);
    std::ranges::generate(all, number);
    return all;
  };
  Edits edits;
  const bool adds_data = chance();
  for (NodeId id = 0; id < document.nodes().size(); ++id) {
    if (document.nodes()[id].is_damaged) continue;
    NodeEdit edit{id, chance(), chance(), document.nodes()[id].local.placement};
    if (edit.turned) edit.placement.rotation = normalize(Quat{2, number(), number(), number()});
    if (edit.moved) edit.placement.translation = {number(), number(), 0};
    if (edit.turned || edit.moved) edits.nodes.push_back(edit);
    if (adds_data && document.nodes()[id].is_instanced) {
      edits.instances.push_back({id, numbers(8), numbers(chance() ? 6 : 0)});
    }
  }
  const std::size_t clips =
      document["animations"].is_array() ? document.list("animations").size() : 0;
  for (std::size_t clip = 0; adds_data && clip <= std::min<std::size_t>(clips, 3); ++clip) {
    ClipEdit edit{clip < clips ? std::optional(clip) : std::nullopt, "a \"new\" [clip]"};
    for (NodeId id = 0; id < std::min<std::size_t>(document.nodes().size(), 6); ++id) {
      if (document.nodes()[id].is_damaged) continue;
      if (chance()) edit.channels.push_back({id, Property::translation, {0, 0.1F}, numbers(6)});
      if (chance()) edit.channels.push_back({id, Property::rotation, {0, 0.1F}, numbers(8)});
    }
    if (!edit.channels.empty()) edits.clips.push_back(std::move(edit));
  }
  return edits;
}

struct Relinker final : Links {
  static constexpr std::string_view new_uri = "moved%20here";

  std::optional<std::string> relink(const Json& /*uri*/) override {
    return moves_files ? std::optional<std::string>(new_uri) : std::nullopt;
  }
  std::string link_binary(Content content) override {
    binary = content.to_string();
    return std::string(new_uri);
  }

  bool moves_files = false;
  Bytes binary;
};

/// Checks that each edit has arrived, which excuses the places where it was written, and then that
/// there is no difference anywhere else.
class Comparison {
 public:
  Comparison(const Document& document, const Reading& before, const Reading& after)
      : document_(document), before_(before), after_(after) {}

  void judge(const Edits& edits) {
    for (const NodeEdit& edit : edits.nodes) judge_node(edit);
    for (const InstanceEdit& edit : edits.instances) judge_instances(edit);
    for (const ClipEdit& edit : edits.clips) judge_clip(edit);
    if (!edits.instances.empty() || !edits.clips.empty()) excuse_new_data();
    if (after_.chunks.is_glb && !before_.chunks.is_glb) judge_embedding();
    for (std::size_t i = 0; i < member(before_.root, "bufferViews").size(); ++i) {
      const Bytes bytes = before_.bytes_of(before_.at("bufferViews", i));
      require(!bytes || bytes == after_.bytes_of(after_.at("bufferViews", i)), "binary data stays");
    }
    for (const Value& change : Value::diff(before_.root, after_.root)) {
      const std::string place = change["path"].get<std::string>() + '/';
      const auto covers = [&](const std::string& one) { return place.starts_with(one + '/'); };
      require(member(change, "value") == Relinker::new_uri || std::ranges::any_of(excused_, covers),
              "nothing changes at " + place);
    }
  }

 private:
  void excuse(const std::string& owner, std::initializer_list<std::string_view> keys) {
    for (const std::string_view key : keys) excused_.push_back(fmt::format("{}/{}", owner, key));
  }

  void excuse_growth(const std::string& list) {
    excused_.push_back('/' + list + (member(before_.root, list).is_null() ? "" : "/-"));
  }

  void excuse_new_data() {
    for (const char* list : {"accessors", "bufferViews", "buffers"}) excuse_growth(list);
    if (before_.chunks.binary) excuse("/buffers/0", {"byteLength"});
  }

  void excuse_matrix(NodeId id) {
    if (!document_.nodes()[id].has_matrix) return;
    excuse(fmt::format("/nodes/{}", id), {"matrix", "translation", "rotation", "scale"});
  }

  void judge_node(const NodeEdit& edit) {
    const Transform expected = document_.nodes()[edit.node].local.at(edit.placement);
    require(means(after_.at("nodes", edit.node), expected), "a node is where it was put");
    if (edit.turned) excuse(fmt::format("/nodes/{}", edit.node), {"rotation"});
    if (edit.moved) excuse(fmt::format("/nodes/{}", edit.node), {"translation"});
    excuse_matrix(edit.node);
  }

  void judge_instances(const InstanceEdit& edit) {
    const auto judge_attribute = [&](std::string_view name, std::span<const float> values) {
      if (values.empty()) return;
      const std::string& place = excused_.emplace_back(fmt::format(
          "/nodes/{}/extensions/EXT_mesh_gpu_instancing/attributes/{}", edit.node, name));
      require(after_.holds(after_.root.at(Value::json_pointer(place)), values),
              "instances have their new values");
    };
    judge_attribute("ROTATION", edit.rotations);
    judge_attribute("TRANSLATION", edit.translations);
  }

  /// Each channel, with its sampler in place of the sampler's index.
  static std::vector<Value> channels_of(const Value& clip) {
    std::vector<Value> channels;
    for (Value channel : member(clip, "channels")) {
      channel["sampler"] = element(member(clip, "samplers"), channel["sampler"]);
      channels.push_back(std::move(channel));
    }
    return channels;
  }

  void judge_clip(const ClipEdit& edit) {
    const std::size_t index = edit.clip.value_or(member(before_.root, "animations").size());
    const std::vector<Value> old = channels_of(before_.at("animations", index));
    const std::vector<Value> now = channels_of(after_.at("animations", index));
    std::vector<Value> written;
    for (std::size_t i = 0; i < now.size(); ++i) {
      if (i >= old.size() || now[i] != old[i]) written.push_back(now[i]);
      require(i >= old.size() || member(now[i], "target") == member(old[i], "target"),
              "a channel keeps its target");
    }
    require(now.size() >= old.size() && written.size() <= edit.channels.size(),
            "a clip keeps its other channels");
    for (const ChannelEdit& change : edit.channels) {
      const auto plays_it = [&](const Value& channel) {
        const Value& target = member(channel, "target");
        const Value& sampler = member(channel, "sampler");
        const bool is_aimed =
            target.contains("extensions") || (member(target, "node") == change.node &&
                                              member(target, "path") == name_of(change.property));
        return is_aimed && after_.holds(member(sampler, "output"), change.values) &&
               after_.holds(member(sampler, "input"), change.times_s) &&
               sampler.value("interpolation", "LINEAR") == "LINEAR";
      };
      require(std::ranges::any_of(now, plays_it), "a channel has its new keys");
      require(!after_.at("nodes", change.node).contains("matrix"), "no matrix is animated");
      excuse_matrix(change.node);
    }
    if (edit.clip) return excuse(fmt::format("/animations/{}", index), {"channels", "samplers"});
    excuse_growth("animations");
  }

  void judge_embedding() {
    excused_.emplace_back("/buffers");
    excuse_growth("bufferViews");
    for (std::size_t i = 0; i < member(before_.root, "bufferViews").size(); ++i) {
      for (const char* part :
           {"", "/extensions/EXT_meshopt_compression", "/extensions/KHR_meshopt_compression"}) {
        excuse(fmt::format("/bufferViews/{}{}", i, part), {"buffer", "byteOffset"});
      }
    }
    for (std::size_t i = 0; i < member(before_.root, "images").size(); ++i) {
      const Bytes bytes = Reading::embedded(before_.at("images", i));
      if (!bytes || after_.at("images", i) == before_.at("images", i)) continue;
      const Value& view = after_.at("bufferViews", member(after_.at("images", i), "bufferView"));
      require(after_.bytes_of(view) == bytes, "an image keeps its bytes");
      excuse(fmt::format("/images/{}", i), {"uri", "bufferView", "mimeType"});
    }
  }

  const Document& document_;
  const Reading& before_;
  const Reading& after_;
  std::vector<std::string> excused_;
};

/// When only nodes are edited, all text around them keeps its spelling.
void judge_spelling(const Document& input, const Document& output, const Edits& edits) {
  const auto around_edits = [&](const Document& document) {
    std::string text;
    std::size_t done = 0;
    for (const NodeEdit& edit : edits.nodes) {
      text += document.text().substr(done, document.nodes()[edit.node].begin - done);
      done = document.nodes()[edit.node].end;
    }
    return std::string(trim(text += document.text().substr(done)));
  };
  require(around_edits(input) == around_edits(output), "other text keeps its spelling");
}

void judge_export(const Document& document, const Reading& input, Format format,
                  std::minstd_rand& random) {
  const Edits edits = random_edits(document, random);
  const Resources no_files(std::nullopt, {});
  Relinker links;
  links.moves_files = random() % 4 == 0;
  Log log;
  std::string file;
  const bool is_exported = attempt([&] {
    const Content content = export_scene(document, edits, no_files, format, links, log);
    file = content.to_string();
    require(file.size() == content.size, "the size is known beforehand");
  });
  if (!is_exported) return;

  const Document reloaded(Blob::borrow(file), "output", log);
  const bool adds_nothing = edits.clips.empty() && edits.instances.empty() && !links.moves_files;
  if (format == document.container().format && adds_nothing) {
    judge_spelling(document, reloaded, edits);
  }
  if (!input.is_json) return;
  Reading output(file);
  require(output.is_json, "the output is JSON");
  require(output.chunks.is_glb == (format == Format::glb) && output.chunks.file() == file,
          "the output is framed as asked");
  require(format == Format::gltf || (output.chunks.others == input.chunks.others &&
                                     output.chunks.trailer == input.chunks.trailer),
          "unknown chunks stay");
  if (links.binary) output.chunks.binary = links.binary;
  Comparison(document, input, output).judge(edits);
}

}  // namespace

void splice(std::string_view file) {
  Log log;
  std::optional<Document> document;
  std::optional<Hierarchy> hierarchy;
  const bool is_loaded = attempt([&] {
    document.emplace(Blob::borrow(file), "scene", log);
    hierarchy.emplace(*document);
  });
  if (!is_loaded) return;

  const Reading input(file);
  require(input.is_json || input.is_beyond_nlohmann, "only JSON is accepted");
  if (input.is_json) judge_index(*document, *hierarchy, input);
  // Seeded by the input, so that a fault can be replayed.
  std::minstd_rand random(Content::of(std::string(file)).hash());
  for (const Format format : {Format::gltf, Format::glb}) {
    judge_export(*document, input, format, random);
  }
}

}  // namespace gltfaim::fuzz
