#pragma once

#include <string>

#include "core/error.hpp"
#include "core/function_ref.hpp"

namespace gltfaim {

/// "where: message" of the `Error` that `step` throws; "accepted" if it throws none.
inline std::string refusal(FunctionRef<void()> step) {
  try {
    step();
    return "accepted";
  } catch (const Error& error) {
    return error.diagnostic().where + ": " + error.diagnostic().message;
  }
}

}  // namespace gltfaim
