#pragma once

#include "preview/canvas.hpp"

/// These colours mean something in the picture.
namespace gltfaim::picture::palette {

inline constexpr Color meets = from_hex(0x2EE66B);
inline constexpr Color misses = from_hex(0xFF4040);
inline constexpr Color held_back = from_hex(0xFFA01E);
inline constexpr Color turned = from_hex(0x2DB4FF);
inline constexpr Color light = from_hex(0xFFF09A);
inline constexpr Color ink = from_hex(0xF2F4F7);
inline constexpr Color faint_ink = from_hex(0xA4ACB9);
inline constexpr Color backdrop = from_hex(0x2E333C);
inline constexpr Color frame = from_hex(0x16181D);

}  // namespace gltfaim::picture::palette
