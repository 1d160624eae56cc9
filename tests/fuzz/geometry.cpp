#include <algorithm>

#include "fuzz/targets.hpp"
#include "scene/ground.hpp"
#include "scene/playback.hpp"
#include "scene/shapes.hpp"

namespace gltfaim::fuzz {
namespace {

// More than this only repeats the same code, slowly.
constexpr std::size_t most_nodes = 12;
constexpr std::size_t most_corners = 30'000;

void judge_mesh(const Mesh& mesh) {
  require(mesh.normals.size() == mesh.positions.size(), "each vertex has a normal");
  require(std::ranges::all_of(mesh.positions, is_finite), "positions are finite");
  const auto is_within = [&](const auto& face) {
    return std::ranges::max(face) < mesh.positions.size();
  };
  require(std::ranges::all_of(mesh.faces, is_within), "faces index the vertices");
}

void judge_spot(const std::optional<SurfacePoint>& spot) {
  if (!spot) return;
  require(is_finite(spot->point), "a spot is somewhere");
  require(std::abs(length(spot->normal) - 1) < 1e-6, "a spot's normal has unit length");
}

void search(std::vector<Part> parts, const Affine& to_world, const Vec3& point) {
  for (Part& part : parts) part.placement = to_world * part.placement;
  FaceTrees trees;
  const Surface surface(std::move(parts), trees);
  const Ground::Piece piece{&surface};
  for (const Ground::Reading reading : {Ground::Reading{}, {.smooth = true, .radius = 0.5}}) {
    const Ground ground({&piece, 1}, reading);
    judge_spot(ground.nearest(point, y_axis, true));
    judge_spot(ground.below(point));
  }
}

void measure(NodeId node, Shapes& shapes, RestPose& pose, const Vec3& probe) {
  const std::vector<Part> parts = shapes.parts(node, pose, [](NodeId) { return false; });
  std::size_t corners = 0;
  for (const Part& part : parts) {
    corners += 1 + part.mesh->positions.size() + 3 * part.mesh->faces.size();
  }
  if (corners > most_corners) return;
  for (const Part& part : parts) judge_mesh(*part.mesh);

  const Geometry& geometry = shapes.geometry(parts);
  require(!geometry.is_flat() || geometry.has_faces(), "only faces can be flat");
  const std::optional<Plane> plane = geometry.largest_plane(pose.local(node).stretch());
  require(!plane || is_finite(plane->area_normal), "a plane has a normal");
  search(parts, pose.world(node), probe);
}

void play(const Clip& clip, Scene& scene, RestPose& pose) {
  for (const Channel& channel :
       clip.channels().first(std::min(clip.channels().size(), most_nodes))) {
    attempt([&] {
      const Track track = clip.read_track(channel, scene.accessors());
      const std::size_t per_key = track.interpolation == Interpolation::cubic_spline ? 3 : 1;
      require(!track.times_s.empty() && std::ranges::is_sorted(track.times_s), "times ascend");
      require(track.values.size() == per_key * track.times_s.size(), "each key has its values");
    });
  }
  const TimeSpan span = clip.read_span(scene.accessors());
  require(span.start_s <= span.end_s, "a clip ends after it starts");
  ClipTracks timeline(scene, &clip, pose);
  AnimatedPose playback(timeline);
  for (NodeId node = 0; node < std::min(scene.size(), most_nodes); ++node) {
    playback.watch_frame(node);
    playback.watch_origin(node);
  }
  for (const double share : {0.0, 0.3, 1.0, 0.5, -1.0}) {
    playback.seek(std::lerp(span.start_s, span.end_s, share));
  }
}

}  // namespace

void geometry(std::string_view file) {
  attempt([&] {
    Log log;
    Scene scene(Blob::borrow(file), "scene", Resources(std::nullopt, {}), log);
    RestPose pose(scene);
    Shapes shapes(scene, /*with_normals=*/true);
    for (NodeId node = 0; node < std::min(scene.size(), most_nodes); ++node) {
      attempt([&] { std::ignore = scene.kind_of(node); });
      attempt([&] { measure(node, shapes, pose, pose.origin(0)); });
    }
    for (const Clip& clip : scene.clips()) attempt([&] { play(clip, scene, pose); });
  });
}

}  // namespace gltfaim::fuzz
