#pragma once

#include "bake/channels.hpp"
#include "solve/result_log.hpp"

namespace gltfaim {

/// Notes in the outcomes what fitting a stack to a clip has shown, and warns of what will look
/// wrong. A channel for a node with a sheared matrix is an `Error`.
void record_findings(const ConstraintStack& stack, FittedChannels& fitted, const std::string& clip,
                     ResultLog& results);

/// Keeps `error` in the outcome, unless that has a graver one.
void keep_if_worst(PlaybackError error, Outcome& outcome);

}  // namespace gltfaim
