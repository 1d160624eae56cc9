#pragma once

#include <cstdint>

/// These bound what an input can ask for. docs/limits.md explains each to users.
namespace gltfaim::limits {

inline constexpr int json_depth = 512;
inline constexpr int yaml_depth = 64;
inline constexpr std::uint64_t glb_bytes = 0xFFFF'FFFF;
inline constexpr std::uint64_t json_bytes = 0xFFFF'0000;
inline constexpr std::uint64_t piped_scene_bytes = 1U << 30U;
inline constexpr std::uint64_t rule_file_bytes = 256U << 20U;

/// With aliases expanded, a rule file may hold this many values, plus so many per value written.
inline constexpr std::uint64_t yaml_values = 100'000;
inline constexpr std::uint64_t yaml_values_per_written = 64;

/// A scene may decode to this many numbers, plus so many per byte of the buffers that are opened.
inline constexpr std::uint64_t decoded_numbers = 32'000'000;
inline constexpr std::uint64_t decoded_numbers_per_byte = 16;

/// Meshes that are posed again, for another skin or other morph weights, may take this many more.
inline constexpr std::uint64_t repeated_numbers = 200'000'000;

inline constexpr int inference_trials = 50;
inline constexpr std::size_t preview_frames = 60;
inline constexpr std::size_t preview_scenes = 1000;

inline constexpr std::uint64_t instances = 5'000'000;
inline constexpr std::uint64_t placed_meshes = 10'000'000;
inline constexpr std::uint64_t placed_vertices = 4'000'000'000;
inline constexpr std::uint64_t stood_vertices = 1'000'000'000;
inline constexpr std::uint64_t listed_targets = 20'000'000;
inline constexpr std::uint32_t feet = 1024;
inline constexpr std::uint64_t limb_nodes = 256;
inline constexpr std::uint64_t samples_per_channel = 4'000'000;
inline constexpr std::uint64_t samples_per_limb = 12'000'000;  ///< Each node counts.
inline constexpr std::uint64_t clip_copies = 10'000;
/// This bounds the windows of `ease` and `travel`.
inline constexpr double window_s = 3600;

}  // namespace gltfaim::limits
