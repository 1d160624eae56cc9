#pragma once

#include <functional>

#include "cli/cli.hpp"

namespace gltfaim::test {

[[nodiscard]] Asset animated(Asset scene, const std::vector<Channel>& channels);

/// Four seconds of turning about y.
[[nodiscard]] Channel spin(const Ref& node, double from_deg, double to_deg);
/// One second of standing at a place.
[[nodiscard]] Channel hold(const std::string& clip, const Ref& node, const Vec3& at);
/// Four seconds of random motion, keyed on the whole seconds.
[[nodiscard]] Channel wander(Random& random, const Ref& node, const std::string& path,
                             const std::string& interpolation);
/// A path or a rotation as an exporter bakes it, with 30 keys a second.
[[nodiscard]] Channel keyed(const Ref& node, double length_s,
                            const std::function<Vec3(double)>& position);
[[nodiscard]] Channel keyed_turns(const Ref& node, double length_s,
                                  const std::function<Quat(double)>& rotation);

/// The largest `error` in a playback, except within 1 ms of the whole seconds, where steps fall.
[[nodiscard]] double worst(const Clip& clip, const std::function<double(const Pose&)>& error);
/// The largest `error` at `count` times within a span.
[[nodiscard]] double worst_between(double start_s, double end_s,
                                   const std::function<double(double)>& error, int count = 200);

/// The signed angle in degrees by which +z has turned about y.
[[nodiscard]] double heading_deg(const Pose& pose, const Ref& node);

}  // namespace gltfaim::test
