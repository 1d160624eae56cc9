#include "preview/viewpoint.hpp"

namespace gltfaim::picture {
namespace {

double positive_number(const Json& json) {
  if (json.number() <= 0) json.fail("expected a number above 0");
  return json.number();
}

double magnification(const Json& json) {
  if (json.number() == 0) json.fail("expected a number other than 0");
  return std::abs(json.number());
}

}  // namespace

Lens read_lens(const Json& camera) {
  Lens lens{.is_orthographic = camera.require("type").string() == "orthographic"};
  const Json json = camera.require(lens.is_orthographic ? "orthographic" : "perspective");
  if (lens.is_orthographic) {
    lens.half_height = magnification(json.require("ymag"));
    lens.aspect = magnification(json.require("xmag")) / lens.half_height;
  } else {
    const Json yfov = json.require("yfov");
    if (positive_number(yfov) >= pi) yfov.fail("expected an angle below pi radians");
    lens.half_height = std::tan(yfov.number() / 2);
    if (const Json aspect = json["aspectRatio"]) lens.aspect = positive_number(aspect);
  }
  if (const Json near = json["znear"]) lens.near = std::max(near.number(), 0.0);
  if (const Json far = json["zfar"]) {
    lens.far = far.number();
    if (lens.far <= lens.near) far.fail("expected a number above 'znear'");
  }
  return lens;
}

Mat3 unscaled_axes(const Mat3& to_world) {
  if (!std::isnormal(length(to_world[2]))) return Mat3(1);
  const Vec3 back = normalize(to_world[2]);
  const Vec3 up = are_parallel(to_world[1], back) ? any_perpendicular(back)
                                                  : normalize(across(to_world[1], back));
  return {cross(up, back), up, back};
}

Ray Viewpoint::ray(Pixel pixel) const {
  const Pixel offset = (pixel - Pixel(size) / 2.0) * pixel_length(1);
  const Vec3 sideways = axes[0] * offset.x - axes[1] * offset.y;
  return lens.is_orthographic ? Ray{eye + sideways, -axes[2]} : Ray{eye, sideways - axes[2]};
}

Pixel Viewpoint::project(const Vec3& point) const {
  const Pixel offset(dot(point - eye, axes[0]), -dot(point - eye, axes[1]));
  return Pixel(size) / 2.0 + offset / pixel_length(depth(point));
}

bool Viewpoint::shows(const Vec3& point) const {
  if (!(depth(point) > lens.near)) return false;
  const Pixel pixel = project(point);
  return pixel.x >= 0 && pixel.y >= 0 && pixel.x <= size.x && pixel.y <= size.y;
}

double Viewpoint::pixel_length(double at_depth) const {
  return 2 * lens.half_height * (lens.is_orthographic ? 1 : at_depth) / size.y;
}

}  // namespace gltfaim::picture
