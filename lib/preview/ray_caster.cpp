#include "preview/ray_caster.hpp"

#include <new>

#include <embree3/rtcore.h>
#include <glm/mat4x3.hpp>

namespace gltfaim::picture {
namespace {

// In units. Embree multiplies three such lengths in 32 bits.
constexpr double least_length = 1e-7;
constexpr double greatest_length = 1e10;

using EmbreeGeometry = std::unique_ptr<RTCGeometryTy, decltype(&rtcReleaseGeometry)>;

void expect_memory(RTCDevice device) {
  if (rtcGetDeviceError(device) != RTC_ERROR_NONE) throw std::bad_alloc();
}

EmbreeScene new_scene(RTCDevice device) {
  EmbreeScene scene(rtcNewScene(device), rtcReleaseScene);
  rtcSetSceneFlags(scene.get(), RTC_SCENE_FLAG_ROBUST);
  return scene;
}

template <class Element>
std::span<Element> new_buffer(RTCGeometry geometry, RTCBufferType type, RTCFormat format,
                              std::size_t count) {
  void* memory = rtcSetNewGeometryBuffer(geometry, type, 0, format, sizeof(Element), count);
  if (memory == nullptr) throw std::bad_alloc();
  return {static_cast<Element*>(memory), count};
}

/// Gives a flattened transform a trace of thickness, since Embree has to invert it.
Affine thickened(const Affine& affine) {
  if (distortion(affine.linear) < 1e6) return affine;
  Transform transform = decompose(affine);
  const double least = 1e-6 * largest_gain(affine.linear);
  for (int axis = 0; axis < 3; ++axis) {
    if (std::abs(transform.scale[axis]) < least) transform.scale[axis] = least;
  }
  return transform.affine();
}

}  // namespace

EmbreeMeshes::EmbreeMeshes() : device_(rtcNewDevice(nullptr), rtcReleaseDevice) {
  if (!device_) throw std::bad_alloc();
}

RTCSceneTy* EmbreeMeshes::of(const Mesh& mesh) {
  EmbreeScene& scene = scenes_[&mesh];
  if (scene) return scene.get();

  const EmbreeGeometry triangles(rtcNewGeometry(device(), RTC_GEOMETRY_TYPE_TRIANGLE),
                                 rtcReleaseGeometry);
  const auto vertices = new_buffer<glm::vec3>(triangles.get(), RTC_BUFFER_TYPE_VERTEX,
                                              RTC_FORMAT_FLOAT3, mesh.positions.size());
  const Vec3 center = mesh.box.center();
  const double size = largest_part(mesh.box.size());
  for (std::size_t i = 0; i < vertices.size(); ++i) {
    vertices[i] = (mesh.positions[i] - center) / size;
  }
  const auto faces = new_buffer<std::array<std::uint32_t, 3>>(
      triangles.get(), RTC_BUFFER_TYPE_INDEX, RTC_FORMAT_UINT3, mesh.faces.size());
  std::ranges::copy(mesh.faces, faces.begin());
  rtcCommitGeometry(triangles.get());

  scene = new_scene(device());
  rtcAttachGeometry(scene.get(), triangles.get());
  rtcCommitScene(scene.get());
  expect_memory(device());
  return scene.get();
}

RayCaster::RayCaster(std::span<const DrawItem> items, EmbreeMeshes& meshes, const Vec3& center,
                     double unit)
    : items_(items), center_(center), unit_(unit), scene_(new_scene(meshes.device())) {
  for (std::uint32_t id = 0; id < items.size(); ++id) {
    const Mesh& mesh = *items[id].mesh;
    const Affine& placement = items[id].placement;
    const Affine in_units{placement.linear * (largest_part(mesh.box.size()) / unit),
                          (placement.point(mesh.box.center()) - center) / unit};
    const double size = largest_gain(in_units.linear);
    const bool is_in_range =
        size > least_length && size + length(in_units.origin) < greatest_length;
    if (mesh.faces.empty() || !is_in_range) continue;

    const auto [linear, origin] = thickened(in_units);
    const glm::mat4x3 columns(linear[0], linear[1], linear[2], origin);
    const EmbreeGeometry instance(rtcNewGeometry(meshes.device(), RTC_GEOMETRY_TYPE_INSTANCE),
                                  rtcReleaseGeometry);
    rtcSetGeometryInstancedScene(instance.get(), meshes.of(mesh));
    rtcSetGeometryTransform(instance.get(), 0, RTC_FORMAT_FLOAT3X4_COLUMN_MAJOR, &columns);
    rtcCommitGeometry(instance.get());
    rtcAttachGeometryByID(scene_.get(), instance.get(), id);
  }
  rtcCommitScene(scene_.get());
  expect_memory(meshes.device());
}

std::optional<Hit> RayCaster::first_hit(const Ray& ray, double from, double to) const {
  const Vec3 origin = (ray.origin - center_) / unit_;
  const bool is_in_range = length(origin) + length(ray.direction) < greatest_length && from < to;
  if (!is_in_range) return std::nullopt;
  const auto in_units = [&](double along) {
    return static_cast<float>(std::min(along / unit_, greatest_length));
  };
  const glm::vec3 o(origin);
  const glm::vec3 d(ray.direction);
  RTCRayHit query{};
  query.ray = {o.x, o.y, o.z, in_units(from), d.x, d.y, d.z, 0, in_units(to), ~0U, 0, 0};
  query.hit.geomID = RTC_INVALID_GEOMETRY_ID;
  RTCIntersectContext context;
  rtcInitIntersectContext(&context);
  rtcIntersect1(scene_.get(), &context, &query);
  if (query.hit.geomID == RTC_INVALID_GEOMETRY_ID) return std::nullopt;

  const DrawItem& item = items_[query.hit.instID[0]];
  Facet facet{item.mesh->triangle(query.hit.primID), &item, query.hit.primID,
              item.placement.linear};
  for (Vec3& corner : facet.triangle.corners) corner = item.placement.point(corner);
  const double along = query.ray.tfar * unit_;
  return Hit{.item = &item,
             .facet = facet,
             .weights = {1.0 - query.hit.u - query.hit.v, query.hit.u, query.hit.v},
             .along = along,
             .beyond = along * (1 + 4e-6) + least_length * unit_};
}

}  // namespace gltfaim::picture
