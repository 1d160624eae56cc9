#include "scene/box_tree.hpp"

#include <algorithm>
#include <new>

#include <embree3/rtcore.h>

namespace gltfaim {
namespace {

constexpr std::size_t few_items = 12;
// Embree drops coordinates from about 1e18, and squares them before that.
constexpr double farthest_units = 1e12;

RTCDevice device() {
  static RTCDeviceTy* const shared = rtcNewDevice(nullptr);
  if (shared == nullptr) throw std::bad_alloc();
  return shared;
}

/// Rounds a distance up by more than Embree's arithmetic can lose.
float generous(double units) {
  return static_cast<float>(std::min(units * (1 + 1e-5) + 1e-6, 10 * farthest_units));
}

struct RaySearch {
  RTCIntersectContext context;  // First, so that Embree's pointer to it is a pointer to this.
  const FunctionRef<float(std::uint32_t)>* reach_after;
};

void on_ray(const RTCIntersectFunctionNArguments* arguments) {
  const auto* search = reinterpret_cast<const RaySearch*>(arguments->context);
  float& far = reinterpret_cast<RTCRayHit*>(arguments->rayhit)->ray.tfar;
  far = std::min(far, (*search->reach_after)(arguments->primID));
}

bool on_point(RTCPointQueryFunctionArguments* arguments) {
  const auto& reach_after = *static_cast<FunctionRef<float(std::uint32_t)>*>(arguments->userPtr);
  const float radius = reach_after(arguments->primID);
  if (radius >= arguments->query->radius) return false;
  arguments->query->radius = radius;
  return true;
}

void on_bounds(const RTCBoundsFunctionArguments* arguments) {
  const auto& box_of = *static_cast<FunctionRef<Box(std::size_t)>*>(arguments->geometryUserPtr);
  const Box box = box_of(arguments->primID);
  const glm::vec3 low(box.min);
  const glm::vec3 high(box.max);
  *arguments->bounds_o = {low.x, low.y, low.z, 0, high.x, high.y, high.z, 0};
}

}  // namespace

void BoxTree::Release::operator()(RTCSceneTy* scene) const { rtcReleaseScene(scene); }

BoxTree::BoxTree(std::size_t count, const Box& bounds, FunctionRef<Box(std::size_t)> box_of)
    : count_(static_cast<std::uint32_t>(count)),
      center_(bounds.center()),
      unit_(largest_part(bounds.size())),
      // The second term covers the rounding of a mesh that lies far from its own origin.
      padding_(1e-6 + std::min(1e-6 * largest_part(center_) / unit_, 1e-4)) {
  if (count <= few_items || !std::isnormal(unit_)) return;
  // Embree's quick builder halves each axis in turn, which would slice a flat scene into sheets
  // that every search has to visit. Two more items, at opposite corners, make its bounds a cube.
  const auto padded = [&](std::size_t item) {
    if (item >= count)
      return item == count ? Box{Vec3(-0.5), Vec3(-0.5)} : Box{Vec3(0.5), Vec3(0.5)};
    const Box box = box_of(item);
    return Box{normalised(box.min) - padding_, normalised(box.max) + padding_};
  };
  FunctionRef<Box(std::size_t)> callback = padded;

  scene_.reset(rtcNewScene(device()));
  RTCGeometry items = rtcNewGeometry(device(), RTC_GEOMETRY_TYPE_USER);
  rtcSetSceneFlags(scene_.get(), RTC_SCENE_FLAG_ROBUST);
  rtcSetSceneBuildQuality(scene_.get(), RTC_BUILD_QUALITY_LOW);
  rtcSetGeometryBuildQuality(items, RTC_BUILD_QUALITY_LOW);
  rtcSetGeometryUserPrimitiveCount(items, count_ + 2);
  rtcSetGeometryUserData(items, &callback);
  rtcSetGeometryBoundsFunction(items, on_bounds, nullptr);
  rtcSetGeometryIntersectFunction(items, on_ray);
  rtcCommitGeometry(items);
  rtcAttachGeometry(scene_.get(), items);
  rtcReleaseGeometry(items);
  rtcCommitScene(scene_.get());
  if (rtcGetDeviceError(device()) != RTC_ERROR_NONE) throw std::bad_alloc();
}

void BoxTree::visit_all(Visit visit) const {
  for (std::uint32_t item = 0; item < count_; ++item) visit(item);
}

void BoxTree::near(const Vec3& point, double radius, Visit visit) const {
  if (!scene_ || !(length(normalised(point)) < farthest_units)) return visit_all(visit);
  const auto shrink = [&](std::uint32_t item) {
    if (item < count_) radius = visit(item);
    return generous(radius / unit_);
  };
  FunctionRef<float(std::uint32_t)> callback = shrink;
  const glm::vec3 at(normalised(point));
  RTCPointQuery query{at.x, at.y, at.z, 0, generous(radius / unit_)};
  RTCPointQueryContext context;
  rtcInitPointQueryContext(&context);
  rtcPointQuery(scene_.get(), &query, &context, on_point, &callback);
}

void BoxTree::along(const Ray& ray, double from, double to, Visit visit) const {
  const double units_per_step = length(ray.direction) / unit_;
  if (!scene_ || !std::isnormal(units_per_step)) return visit_all(visit);

  // The ray is restarted just outside the bounds, where 32 bits are enough.
  const Vec3 direction = normalize(ray.direction);
  const double start =
      std::max(from, (-dot(normalised(ray.origin), direction) - 1) / units_per_step);
  const Vec3 origin = normalised(ray.origin + start * ray.direction);
  if (start > to || !(length(origin) < 2)) return;
  const auto reach = [&](double end) {
    return generous(std::max(end - start, 0.0) * units_per_step);
  };
  const auto shorten = [&](std::uint32_t item) {
    if (item < count_) to = visit(item);
    return reach(to);
  };
  const FunctionRef<float(std::uint32_t)> callback = shorten;

  RaySearch search{{}, &callback};
  rtcInitIntersectContext(&search.context);
  const glm::vec3 o(origin);
  const glm::vec3 d(direction);
  RTCRayHit query{};
  query.ray = {o.x, o.y, o.z, 0, d.x, d.y, d.z, 0, reach(to), ~0U, 0, 0};
  query.hit.geomID = RTC_INVALID_GEOMETRY_ID;
  rtcIntersect1(scene_.get(), &search.context, &query);
}

}  // namespace gltfaim
