#pragma once

#include <exception>
#include <string>
#include <utility>

#include "gltfaim/diagnostic.hpp"

namespace gltfaim {

/// A fault that ends the work on one rule value or one scene. It never crosses the public API.
class Error : public std::exception {
 public:
  explicit Error(Diagnostic diagnostic) : diagnostic_(std::move(diagnostic)) {}
  Error(std::string where, std::string message, std::string hint = {})
      : Error({.where = std::move(where), .message = std::move(message), .hint = std::move(hint)}) {
  }

  [[nodiscard]] const Diagnostic& diagnostic() const { return diagnostic_; }
  [[nodiscard]] const char* what() const noexcept override { return diagnostic_.message.c_str(); }

 private:
  Diagnostic diagnostic_;
};

}  // namespace gltfaim
