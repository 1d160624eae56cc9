#pragma once

#include <optional>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include "support/files.hpp"
#include "support/measure.hpp"

namespace gltfaim::test {

using Json = nlohmann::json;

/// Picks a node or a clip by its index, or by the first use of a name.
struct Ref {
  Ref(int position) : index(static_cast<std::size_t>(position)) {}
  Ref(std::size_t position) : index(position) {}
  Ref(const char* label) : name(label) {}
  Ref(std::string label) : name(std::move(label)) {}

  /// Throws if no element of the array has the name.
  [[nodiscard]] std::size_t in(const Json& array) const;

  std::optional<std::size_t> index;
  std::string name;
};

/// Indexed triangles, counter-clockwise from the front.
struct Mesh {
  std::vector<Vec3> positions{};
  std::vector<double> indices{};  // none: every three positions are a triangle
  std::vector<Vec3> normals{};
};

/// A square on y = 0 that faces up and reaches `half` along x and z.
[[nodiscard]] Mesh square(double half);
/// A closed box that faces outward.
[[nodiscard]] Mesh box(const Vec3& low, const Vec3& high);

enum class Carries { nothing, camera, spot, directional, point };

struct Node {
  std::string name{};
  std::optional<Ref> parent{};
  Vec3 at{0};
  Quat rotation = no_turn;
  Vec3 scale{1};
  bool as_matrix = false;
  Carries carries = Carries::nothing;
  Mesh mesh{};
  std::string extras{};  // JSON text
};

enum class Component { i8 = 5120, u8, i16, u16, u32 = 5125, f32 };

/// How an accessor stores its numbers.
struct Storage {
  Component component = Component::f32;
  bool normalized = false;
};

struct Channel {
  std::string clip = "Clip";
  Ref node;
  std::string path = "translation";
  std::vector<double> times;
  std::vector<double> values;
  std::string interpolation = "LINEAR";
  Storage storage{};
  bool as_pointer = false;  // through KHR_animation_pointer
};

/// Components in glTF's order, as accessors and channels take them.
[[nodiscard]] std::vector<double> flat(const std::vector<Vec3>& vectors);
[[nodiscard]] std::vector<double> flat_turns(const std::vector<Quat>& rotations);

/// The reverse, for `[x, y, z]` and `[x, y, z, w]`.
[[nodiscard]] Vec3 to_vec3(const Json& array);
[[nodiscard]] Quat to_quat(const Json& array);

/// A file's JSON text and whatever follows it: a GLB's other chunks, or nothing.
struct Container {
  std::string json;
  std::string chunks{};

  /// Throws if a GLB's lengths do not add up.
  [[nodiscard]] static Container of(const std::string& file_bytes);
  /// As a GLB, whose header counts `bytes_to_come` that the caller will append.
  [[nodiscard]] std::string glb(std::size_t bytes_to_come = 0) const;
};

/// The eight bytes that open a GLB chunk.
[[nodiscard]] std::string chunk_header(std::size_t length, std::string_view type = {"BIN\0", 4});

/// A glTF asset, built in code or read back from a file. Both members are open, so that a test can
/// add what the builder lacks, or damage it.
struct Asset {
  Json json;
  std::vector<std::string> buffers;

  Asset(std::initializer_list<Node> nodes = {});

  [[nodiscard]] static Asset load(const fs::path& path);
  /// The extension picks the container. Buffers that it cannot hold are written beside it.
  void save(const fs::path& path) const;

  /// Each returns the new element's index. New data goes into the first buffer.
  std::size_t add(const Node& added);
  std::size_t add_view(std::string_view bytes);
  std::size_t add_accessor(const std::vector<double>& values, const std::string& type,
                           Storage storage = {});
  std::size_t add_mesh(const Mesh& mesh);

  void add_channel(const Channel& channel);
  void add_instances(const Ref& owner, const std::vector<Trs>& instances);

  [[nodiscard]] Json& node(const Ref& which);
  [[nodiscard]] const Json& node(const Ref& which) const;
  [[nodiscard]] std::string view(std::size_t index) const;
  /// Every component, with strides, normalisation and sparse values applied.
  [[nodiscard]] std::vector<double> accessor(std::size_t index) const;
  /// A node's EXT_mesh_gpu_instancing transforms, if any.
  [[nodiscard]] std::vector<Trs> instances(const Ref& owner) const;
};

/// The bytes behind a data URI, or a URI relative to `folder`.
[[nodiscard]] std::string fetch(const std::string& uri, const fs::path& folder);

}  // namespace gltfaim::test
