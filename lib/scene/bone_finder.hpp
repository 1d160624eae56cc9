#pragma once

#include "core/function_ref.hpp"
#include "scene/bone.hpp"
#include "scene/scene.hpp"

namespace gltfaim {

/// Works out the roles of a skeleton's nodes, given in tree order, from their names and structure.
/// `moves_skin` reads mesh data, so it is asked only where the names leave a choice.
[[nodiscard]] BoneMap find_bones(Scene& scene, Nodes skeleton,
                                 FunctionRef<bool(NodeId)> moves_skin);

}  // namespace gltfaim
