#include "gltf/reduced_document.hpp"

#include <algorithm>
#include <array>
#include <limits>

#include <fmt/format.h>

namespace gltfaim {
namespace {

enum class ValueType {
  flag,
  integer,
  size,
  number,
  text,
  stride,
  component_type,
  element_type,
  buffer,
  view,
  node,
  material,
  accessor,
  attributes,
  object,
};

enum class Presence { optional, required };

/// A member of an object of the reduced document.
struct Field {
  std::string_view key;
  ValueType type;
  Presence presence = Presence::optional;
  bool is_list = false;
  std::span<const Field> fields{};
  /// This replaces an element that is damaged. Without it, the element's owner is damaged.
  std::string_view placeholder{};
};

namespace schema {

using enum ValueType;
using enum Presence;

constexpr Field list_of(std::string_view key, std::span<const Field> fields,
                        std::string_view placeholder = {}) {
  return {key, object, optional, true, fields, placeholder};
}

/// tinygltf holds sizes in a `size_t`, which has 32 bits in WebAssembly.
constexpr std::uint64_t largest_size =
    std::min<std::uint64_t>(1ULL << 48U, std::numeric_limits<std::size_t>::max());

constexpr std::string_view empty_view = R"({"buffer":0,"byteLength":0})";
constexpr std::array view_fields{Field{"buffer", buffer, required}, Field{"byteOffset", size},
                                 Field{"byteLength", size, required}, Field{"byteStride", stride}};
constexpr std::array sparse_index_fields{Field{"bufferView", view, required},
                                         Field{"byteOffset", integer},
                                         Field{"componentType", component_type, required}};
constexpr std::array sparse_value_fields{Field{"bufferView", view, required},
                                         Field{"byteOffset", integer}};
constexpr std::array sparse_fields{Field{"count", integer, required},
                                   Field{"indices", object, required, false, sparse_index_fields},
                                   Field{"values", object, required, false, sparse_value_fields}};
constexpr std::array accessor_fields{Field{"bufferView", view},
                                     Field{"byteOffset", size},
                                     Field{"componentType", component_type, required},
                                     Field{"normalized", flag},
                                     Field{"count", size, required},
                                     Field{"type", element_type, required},
                                     Field{"sparse", object, optional, false, sparse_fields}};
constexpr std::array primitive_fields{Field{"attributes", attributes}, Field{"indices", accessor},
                                      Field{"material", material}, Field{"mode", integer},
                                      Field{"targets", attributes, optional, true}};
constexpr std::array mesh_fields{list_of("primitives", primitive_fields),
                                 Field{"weights", number, optional, true}};
constexpr std::array material_fields{Field{"doubleSided", flag}};
constexpr std::array skin_fields{Field{"joints", node, required, true},
                                 Field{"inverseBindMatrices", accessor}};
constexpr std::array sampler_fields{Field{"input", accessor, required},
                                    Field{"output", accessor, required},
                                    Field{"interpolation", text}};
constexpr std::array animation_fields{
    list_of("samplers", sampler_fields, R"({"input":0,"output":0})")};

constexpr std::array lists{
    list_of("bufferViews", view_fields, empty_view),
    list_of("accessors", accessor_fields,
            R"({"bufferView":0,"componentType":5126,"count":0,"type":"SCALAR"})"),
    list_of("meshes", mesh_fields, "{}"),
    list_of("materials", material_fields, "{}"),
    list_of("skins", skin_fields, R"({"joints":[]})"),
    list_of("animations", animation_fields, "{}")};

}  // namespace schema

/// This copies the members that the schema names, each in the one spelling that tinygltf takes.
class Reducer {
 public:
  explicit Reducer(const Document& document)
      : document_(document),
        buffers_(document.list("buffers").size()),
        views_(document.list("bufferViews").size()),
        accessors_(document.list("accessors").size()),
        materials_(document.list("materials").size()) {}

  ReducedDocument reduce() && {
    text_ = R"({"asset":{"version":"2.0"},)";
    for (const Field& list : schema::lists) {
      add_key(list.key);
      text_ += '[';
      for (const Json& element : document_.list(list.key)) add_element(element, list);
      if (list.key == "bufferViews") text_ += schema::empty_view;
      close(']');
      text_ += ',';
    }
    close('}');
    return {std::move(text_), std::move(damaged_objects_), std::move(damaged_references_)};
  }

 private:
  void add_key(std::string_view key) { text_.append(1, '"').append(key).append("\":"); }
  void add_natural(std::uint64_t number) { text_ += std::to_string(number); }
  void close(char bracket) {
    if (text_.ends_with(',')) text_.pop_back();
    text_ += bracket;
  }

  /// Damage that is found within another trial does not know its file yet.
  [[nodiscard]] Damage located(Damage damage) const {
    damage.place = document_.value_at(damage.place.raw());
    return damage;
  }

  void add_element(const Json& json, const Field& field) {
    const std::size_t start = text_.size();
    const auto add = [&](const Json& element) { add_value(element, field); };
    if (field.placeholder.empty()) {
      add(json);
    } else if (std::optional<Damage> damage = json.try_read(add)) {
      damaged_objects_.emplace(json.raw().data(), located(std::move(*damage)));
      text_.erase(start) += field.placeholder;
    }
    text_ += ',';
  }

  void add_object(const Json& json, std::span<const Field> fields) {
    const std::vector<Json::Member> members = json.members();
    text_ += '{';
    for (const Field& field : fields) {
      Json value;
      for (const Json::Member& member : members) {
        if (member.key.spells(field.key)) value = member.value;
      }
      if (value.is_null()) value = {};
      if (!value && field.presence == Presence::required) {
        json.fail(fmt::format("'{}' is missing", field.key));
      }
      const bool has_default =
          !field.is_list && (field.type == ValueType::view || field.type == ValueType::attributes);
      if (!value && !has_default) continue;
      add_key(field.key);
      if (field.is_list) {
        text_ += '[';
        for (const Json& element : value.elements()) add_element(element, field);
        close(']');
      } else {
        add_value(value, field);
      }
      text_ += ',';
    }
    close('}');
  }

  /// A mesh may have a faulty attribute that no rule reads, so this does not damage its owner.
  void add_accessor(const Json& json) {
    std::optional<Damage> damage = json.try_read(
        [&](const Json& reference) { add_natural(reference.index(accessors_, "accessor")); });
    if (!damage) return;
    text_ += fmt::format("-{}", damaged_references_.size() + 2);
    damaged_references_.push_back(located(std::move(*damage)));
  }

  /// A faulty reference stands for the default material.
  void add_material(const Json& json) {
    const auto add = [&](const Json& reference) {
      add_natural(reference.index(materials_, "material"));
    };
    if (json.try_read(add)) text_ += "-1";
  }

  void add_attributes(const Json& json) {
    text_ += '{';
    for (const auto& [key, reference] : json.members()) {
      const std::string name = key.string();
      if (name != "POSITION" && name != "NORMAL" && !name.starts_with("JOINTS_") &&
          !name.starts_with("WEIGHTS_")) {
        continue;
      }
      text_ += json_quoted(name) + ':';
      add_accessor(reference);
      text_ += ',';
    }
    close('}');
  }

  void add_stride(const Json& json) {
    const std::uint64_t stride = json.natural(252);
    if (stride % 4 != 0) json.fail(fmt::format("a stride of {} is no multiple of 4", stride));
    add_natural(stride);
  }

  void add_component_type(const Json& json) {
    constexpr std::array<std::uint64_t, 6> types{5120, 5121, 5122, 5123, 5125, 5126};
    const std::uint64_t type = json.natural();
    if (std::ranges::count(types, type) == 0) {
      json.fail(fmt::format("{} is not a componentType of glTF", type));
    }
    add_natural(type);
  }

  void add_element_type(const Json& json) {
    constexpr std::array<std::string_view, 7> types{"SCALAR", "VEC2", "VEC3", "VEC4",
                                                    "MAT2",   "MAT3", "MAT4"};
    const std::string type = json.string();
    if (std::ranges::count(types, type) == 0) {
      json.fail(fmt::format("'{}' is not a type of accessor", type));
    }
    text_ += '"' + type + '"';
  }

  void add_value(const Json& json, const Field& field) {
    switch (field.type) {
      case ValueType::flag:
        text_ += json.boolean() ? "true" : "false";
        return;
      case ValueType::number:
        text_ += json_number(json.number());
        return;
      case ValueType::text:
        text_ += json_quoted(json.string());
        return;
      case ValueType::integer:
        return add_natural(json.natural(std::numeric_limits<int>::max()));
      case ValueType::size:
        return add_natural(json.natural(schema::largest_size));
      case ValueType::stride:
        return add_stride(json);
      case ValueType::component_type:
        return add_component_type(json);
      case ValueType::element_type:
        return add_element_type(json);
      case ValueType::buffer:
        return add_natural(json.index(buffers_, "buffer"));
      case ValueType::view:
        return add_natural(json ? json.index(views_, "buffer view") : views_);
      case ValueType::node:
        return add_natural(json.index(document_.nodes().size(), "node"));
      case ValueType::material:
        return add_material(json);
      case ValueType::accessor:
        return add_accessor(json);
      case ValueType::attributes:
        return add_attributes(json);
      case ValueType::object:
        return add_object(json, field.fields);
    }
  }

  const Document& document_;
  std::size_t buffers_;
  std::size_t views_;
  std::size_t accessors_;
  std::size_t materials_;
  std::string text_;
  std::unordered_map<const char*, Damage> damaged_objects_;
  std::vector<Damage> damaged_references_;
};

}  // namespace

ReducedDocument reduce_document(const Document& document) { return Reducer(document).reduce(); }

}  // namespace gltfaim
