#include "gltf/mesh.hpp"

#include <algorithm>
#include <numeric>

#include <fmt/format.h>

#include "gltf/draco.hpp"
#include "gltf/typed_document.hpp"

namespace gltfaim {
namespace {

Vec3 vector_at(std::span<const float> numbers, std::size_t index) {
  return {numbers[3 * index], numbers[3 * index + 1], numbers[3 * index + 2]};
}

/// This reads the vertex data of one primitive, from accessors or from a Draco stream.
class Vertices {
 public:
  Vertices(const tinygltf::Primitive& typed, const Json& primitive, const MeshRequest& request,
           std::span<const double> weights, Accessors& accessors)
      : typed_(typed), primitive_(primitive), request_(request), accessors_(accessors) {
    const auto has = [&](const std::string& name) { return typed.attributes.contains(name); };
    std::vector<Attribute> wanted{{"POSITION", 3}};
    if (request.with_normals && has("NORMAL")) wanted.push_back({"NORMAL", 3});
    const std::size_t first_skin = wanted.size();
    for (int set = 0; !request.joints.empty() && has(fmt::format("JOINTS_{}", set)); ++set) {
      wanted.push_back({fmt::format("JOINTS_{}", set), 4});
      wanted.push_back({fmt::format("WEIGHTS_{}", set), 4});
    }
    is_draco = static_cast<bool>(primitive["extensions"].find("KHR_draco_mesh_compression"));
    if (is_draco) draco = decode_draco(primitive, wanted, accessors);

    positions_ = attribute(wanted[0]);
    if (first_skin > 1) normals_ = one_each(attribute(wanted[1]), 3);
    for (std::size_t i = first_skin; i < wanted.size(); i += 2) {
      influences_.push_back(
          {one_each(attribute(wanted[i]), 4), one_each(attribute(wanted[i + 1]), 4)});
    }
    read_morphs(weights);
  }

  [[nodiscard]] std::size_t count() const { return positions_.size() / 3; }
  [[nodiscard]] std::size_t cost_of_one() const { return 3 + morphs_.size() + influences_.size(); }

  void add_to(Mesh& mesh, std::size_t vertex) const {
    Vec3 position = vector_at(positions_, vertex);
    Vec3 normal = normals_.empty() ? zero : vector_at(normals_, vertex);
    for (const Morph& morph : morphs_) {
      (morph.is_normal ? normal : position) += morph.weight * vector_at(morph.offsets, vertex);
    }
    const Vec3 unposed = position;
    if (!influences_.empty()) {
      const Affine skin = skin_matrix(vertex);
      position = skin.point(position);
      if (normal != zero) normal = normal_matrix(skin.linear) * normal;
    }
    if (!is_finite(position)) ++mesh.skipped_vertices;
    if (request_.unposed != nullptr && is_finite(position)) add_unposed(unposed, vertex);
    mesh.positions.push_back(position);
    mesh.box.include(position);
    if (request_.with_normals) {
      mesh.normals.emplace_back(std::isnormal(length(normal)) ? normalize(normal) : zero);
    }
  }

  bool is_draco = false;
  DracoPrimitive draco;

 private:
  struct Morph {
    double weight;
    bool is_normal;
    std::span<const float> offsets;
  };
  struct Influence {
    std::span<const float> joints;
    std::span<const float> weights;
  };

  [[nodiscard]] std::span<const float> attribute(const Attribute& wanted) const {
    const auto decoded = draco.attributes.find(wanted.name);
    if (decoded != draco.attributes.end()) return decoded->second;
    const auto stored = typed_.attributes.find(wanted.name);
    if (stored == typed_.attributes.end()) {
      primitive_["attributes"].fail(fmt::format("'{}' is missing", wanted.name));
    }
    return accessors_.unchecked_floats(stored->second, wanted.width);
  }

  [[nodiscard]] std::span<const float> one_each(std::span<const float> numbers,
                                                std::size_t width) const {
    if (numbers.size() < count() * width) {
      primitive_.fail(fmt::format("it has {} positions, but only {} values of another attribute",
                                  count(), numbers.size() / width));
    }
    return numbers;
  }

  void read_morphs(std::span<const double> weights) {
    const std::vector<std::map<std::string, int>>& targets = typed_.targets;
    for (std::size_t i = 0; i < std::min(targets.size(), weights.size()); ++i) {
      for (const bool is_normal : {false, true}) {
        const auto offsets = targets[i].find(is_normal ? "NORMAL" : "POSITION");
        if (weights[i] == 0 || offsets == targets[i].end()) continue;
        if (is_normal && normals_.empty()) continue;
        morphs_.push_back(
            {weights[i], is_normal, one_each(accessors_.unchecked_floats(offsets->second, 3), 3)});
      }
    }
  }

  [[nodiscard]] Affine skin_matrix(std::size_t vertex) const {
    Affine sum{Mat3(0), zero};
    double total = 0;
    for (const auto& [joints, weights] : influences_) {
      for (std::size_t i = 4 * vertex; i < 4 * vertex + 4; ++i) {
        const double weight = weights[i];
        if (weight == 0) continue;
        if (!(joints[i] >= 0 && joints[i] < static_cast<float>(request_.joints.size()))) {
          primitive_.fail(fmt::format("a vertex follows joint {} of a skin that has {}", joints[i],
                                      request_.joints.size()));
        }
        const Affine& joint = request_.joints[static_cast<std::size_t>(joints[i])];
        sum = {sum.linear + weight * joint.linear, sum.origin + weight * joint.origin};
        total += weight;
      }
    }
    // Viewers normalise weights, and give a vertex that has none to the first joint.
    return total == 0 ? request_.joints[0] : Affine{sum.linear / total, sum.origin / total};
  }

  /// The vertex's joints have been checked by `skin_matrix`.
  void add_unposed(const Vec3& position, std::size_t vertex) const {
    auto& [positions, ends, all] = *request_.unposed;
    const auto first = static_cast<std::ptrdiff_t>(all.size());
    double total = 0;
    for (const auto& [joints, weights] : influences_) {
      for (std::size_t i = 4 * vertex; i < 4 * vertex + 4; ++i) {
        if (weights[i] == 0) continue;
        const auto joint = static_cast<std::uint32_t>(joints[i]);
        auto own = std::ranges::find(all.begin() + first, all.end(), joint,
                                     &SkinnedVertices::Influence::joint);
        if (own == all.end()) own = all.insert(own, {joint, 0});
        own->weight += weights[i];
        total += weights[i];
      }
    }
    if (total == 0) all.erase(all.begin() + first, all.end());
    for (auto own = all.begin() + first; own != all.end(); ++own) own->weight /= total;
    positions.push_back(position);
    ends.push_back(all.size());
  }

  const tinygltf::Primitive& typed_;
  Json primitive_;
  const MeshRequest& request_;
  Accessors& accessors_;
  std::span<const float> positions_;
  std::span<const float> normals_;
  std::vector<Morph> morphs_;
  std::vector<Influence> influences_;
};

void add_faces(Mesh& mesh, std::span<const std::uint32_t> corners, int mode) {
  constexpr int triangle_list = TINYGLTF_MODE_TRIANGLES;
  constexpr int triangle_strip = TINYGLTF_MODE_TRIANGLE_STRIP;
  constexpr int triangle_fan = TINYGLTF_MODE_TRIANGLE_FAN;
  if (mode < triangle_list || mode > triangle_fan) return;
  const auto base = static_cast<std::uint32_t>(mesh.positions.size());
  const auto add = [&](std::size_t a, std::size_t b, std::size_t c) {
    mesh.faces.push_back({base + corners[a], base + corners[b], base + corners[c]});
  };
  if (mesh.faces.empty()) mesh.faces.reserve(corners.size() / 3);
  for (std::size_t i = 0; i + 2 < corners.size(); i += mode == triangle_list ? 3 : 1) {
    if (mode == triangle_list) add(i, i + 1, i + 2);
    if (mode == triangle_strip) add(i, i + 1 + i % 2, i + 2 - i % 2);
    if (mode == triangle_fan) add(i + 1, i + 2, 0);
  }
}

/// Drops the vertices that are not finite, with their faces and the vertices that only those drew.
void skip_damaged_faces(Mesh& mesh) {
  std::vector<bool> is_kept(mesh.positions.size());
  std::transform(mesh.positions.begin(), mesh.positions.end(), is_kept.begin(), is_finite);
  const auto is_sound = [&](const std::array<std::uint32_t, 3>& face) {
    return std::ranges::all_of(face, [&](std::uint32_t i) { return is_finite(mesh.positions[i]); });
  };
  for (const bool sound : {false, true}) {
    for (const auto& face : mesh.faces) {
      if (is_sound(face) != sound) continue;
      for (const std::uint32_t corner : face) is_kept[corner] = sound;
    }
  }

  Mesh kept{.primitives = std::move(mesh.primitives), .skipped_vertices = mesh.skipped_vertices};
  std::vector<std::uint32_t> numbers(mesh.positions.size());
  for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
    if (!is_kept[i]) continue;
    numbers[i] = static_cast<std::uint32_t>(kept.positions.size());
    kept.box.include(kept.positions.emplace_back(mesh.positions[i]));
    if (!mesh.normals.empty()) kept.normals.push_back(mesh.normals[i]);
  }
  if (std::ranges::any_of(mesh.faces, is_sound)) {
    for (const auto& face : mesh.faces) {
      kept.faces.push_back({});
      if (is_sound(face))
        kept.faces.back() = {numbers[face[0]], numbers[face[1]], numbers[face[2]]};
    }
  }
  mesh = std::move(kept);
}

}  // namespace

bool Mesh::is_double_sided(std::size_t face) const {
  const auto after = std::ranges::upper_bound(primitives, face, {}, &Primitive::first_face);
  return after != primitives.begin() && std::prev(after)->is_double_sided;
}

Mesh MeshReader::read(const MeshRequest& request) {
  Mesh mesh;
  if (read_before_.insert(request.mesh).second) {
    mesh = read_primitives(request);
  } else {
    accessors_.views().repeat([&] { mesh = read_primitives(request); });
  }
  if (mesh.skipped_vertices > 0) skip_damaged_faces(mesh);
  if (request.is_clockwise) {
    for (auto& face : mesh.faces) std::swap(face[1], face[2]);
  }
  return mesh;
}

Mesh MeshReader::read_primitives(const MeshRequest& request) {
  const TypedDocument& document = accessors_.views().typed();
  const tinygltf::Mesh& typed_mesh = document.mesh(request.mesh);
  std::vector<double> weights = request.weights ? std::vector<double>() : typed_mesh.weights;
  for (const Json& weight : request.weights.elements()) weights.push_back(weight.number());

  Mesh mesh;
  const std::vector<Json> primitives =
      accessors_.document().list("meshes")[request.mesh]["primitives"].elements();
  for (std::size_t i = 0; i < primitives.size(); ++i) {
    const Json& primitive = primitives[i];
    const tinygltf::Primitive& typed = typed_mesh.primitives.at(i);
    if (!typed.attributes.contains("POSITION")) continue;  // Viewers skip it too.
    Vertices vertices(typed, primitive, request, weights, accessors_);
    std::vector<std::uint32_t> corners;
    if (vertices.is_draco) {
      corners = std::move(vertices.draco.corners);
    } else if (typed.indices != no_reference) {
      corners = accessors_.indices(typed.indices);
    } else {
      accessors_.views().spend(vertices.count(), primitive);
      corners.resize(vertices.count());
      std::iota(corners.begin(), corners.end(), 0);
    }
    const std::vector<std::uint32_t> drawn = renumber(corners, vertices.count(), primitive);
    accessors_.views().spend(drawn.size() * vertices.cost_of_one(), primitive);

    const auto material =
        typed.material == no_reference ? none : static_cast<std::uint32_t>(typed.material);
    mesh.primitives.push_back({mesh.faces.size(), material, document.is_double_sided(typed)});
    add_faces(mesh, corners, vertices.is_draco ? TINYGLTF_MODE_TRIANGLES : typed.mode);
    if (mesh.positions.empty()) mesh.positions.reserve(drawn.size());
    for (const std::uint32_t vertex : drawn) vertices.add_to(mesh, vertex);
  }
  return mesh;
}

/// Lists the vertices that `corners` use, and makes `corners` index that list. Many primitives may
/// each draw a little of one large accessor, so the cost follows the corners alone.
std::vector<std::uint32_t> MeshReader::renumber(std::vector<std::uint32_t>& corners,
                                                std::size_t vertex_count, const Json& primitive) {
  const auto stray = std::ranges::find_if(corners, [&](auto i) { return i >= vertex_count; });
  if (stray != corners.end()) {
    primitive.fail(fmt::format("it draws vertex {}, and has only {}", *stray, vertex_count));
  }
  if (new_numbers_.size() < vertex_count) new_numbers_.resize(vertex_count, none);
  std::vector<std::uint32_t> drawn;
  drawn.reserve(std::min(vertex_count, corners.size()));
  for (std::uint32_t& corner : corners) {
    if (new_numbers_[corner] == none) {
      new_numbers_[corner] = static_cast<std::uint32_t>(drawn.size());
      drawn.push_back(corner);
    }
    corner = new_numbers_[corner];
  }
  for (const std::uint32_t vertex : drawn) new_numbers_[vertex] = none;
  return drawn;
}

}  // namespace gltfaim
