#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

#include "core/error.hpp"
#include "core/function_ref.hpp"

/// Each target takes any bytes. It returns if they are read soundly or refused with an `Error`.
/// Any other exception is a fault, and so is a sanitizer's report.
namespace gltfaim::fuzz {

/// Loads a scene, edits it at random, and exports it to both containers.
void splice(std::string_view file);
/// Reads and searches a scene's meshes, and plays its clips.
void geometry(std::string_view file);
/// Reads a rule file, and matches its selectors in a small scene.
void rules(std::string_view text);
/// Takes the bytes as choices of rules of every mode, and applies those to a small scene.
void solve(std::string_view bytes);
/// Finds the bones of a skeleton, whose outline has a line for each joint: `DEPTH X Y Z NAME`.
void bones(std::string_view outline);

inline void require(bool holds, std::string_view promise) {
  if (!holds) throw std::logic_error("it should hold that " + std::string(promise));
}

/// Runs `step`, and returns whether it got through. A refusal has to say where and why.
inline bool attempt(FunctionRef<void()> step) {
  try {
    step();
    return true;
  } catch (const Error& error) {
    require(!error.diagnostic().where.empty(), "an error has a place");
    require(!error.diagnostic().message.empty(), "an error has a message");
    return false;
  }
}

}  // namespace gltfaim::fuzz
