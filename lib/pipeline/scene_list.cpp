#include "pipeline/scene_list.hpp"

#include <algorithm>
#include <system_error>
#include <unordered_map>
#include <unordered_set>

#include <fmt/format.h>

#include "core/error.hpp"

namespace gltfaim {
namespace {

constexpr const char* stream_name = "-";

bool has_scene_extension(const fs::path& path) {
  const std::string extension = extension_of(path);
  return extension == ".gltf" || extension == ".glb" || extension == ".vrm" || extension == ".vrma";
}

std::vector<os::FolderEntry> entries_of(const fs::path& folder) {
  try {
    return os::list_folder(folder);
  } catch (const std::system_error& refusal) {
    throw Error(folder, "cannot read the folder: " + refusal.code().message());
  }
}

/// Adds each scene with its path below `folder` as the output. It passes over hidden entries,
/// symlinks to folders and the run's own outputs.
void search_folder(const fs::path& folder, const fs::path& out_dir,
                   std::vector<SceneFile>& scenes) {
  const std::size_t known = scenes.size();
  const std::size_t prefix = (folder / "").native().size();
  for (std::vector<fs::path> waiting{folder}; !waiting.empty();) {
    const fs::path current = std::move(waiting.back());
    waiting.pop_back();
    for (const auto& [name, kind] : entries_of(current)) {
      if (name.starts_with('.')) continue;
      const fs::path path = current / name;
      if (kind == os::FileKind::folder) {
        if (!same_file(path, out_dir)) waiting.push_back(path);
      } else if (has_scene_extension(path) && !(kind == os::FileKind::symlink && is_folder(path))) {
        scenes.push_back({path, path.native().substr(prefix)});
      }
    }
  }
  if (scenes.size() == known)
    throw Error(folder, "the folder holds no .gltf, .glb, .vrm or .vrma file");
}

void drop_repeats(std::vector<SceneFile>& scenes, FunctionRef<fs::path(const fs::path&)> identity) {
  std::unordered_set<std::string> seen;
  std::erase_if(scenes,
                [&](const SceneFile& scene) { return !seen.insert(identity(scene.input)).second; });
}

void check_single_output(std::span<const SceneFile> scenes, const fs::path& file) {
  if (scenes.size() > 1) {
    throw Error(file, fmt::format("one file cannot hold {} scenes", scenes.size()),
                "use --out-dir");
  }
}

void check_container(const fs::path& file) {
  if (!has_scene_extension(file)) {
    throw Error(
        file, "the output's name must end in .gltf, .glb, .vrm or .vrma, which picks its container",
        "to write into a folder, use --out-dir");
  }
}

void check_outputs(std::span<const SceneFile> scenes) {
  std::unordered_map<std::string_view, const SceneFile*> writers;
  std::unordered_set<std::string> inputs;
  for (const SceneFile& scene : scenes) {
    if (const auto [other, is_new] = writers.emplace(scene.output.native(), &scene); !is_new) {
      throw Error(scene.output,
                  fmt::format("both '{}' and '{}' would be written here",
                              other->second->input.native(), scene.input.native()),
                  "name a folder that holds them both, so that its tree is mirrored");
    }
    if (!file_exists(scene.output)) continue;
    if (inputs.empty()) {
      for (const SceneFile& other : scenes) inputs.insert(real_path(other.input));
    }
    if (inputs.contains(real_path(scene.output))) {
      throw Error(scene.output, "the output would replace an input",
                  "if that is what you want, use --in-place");
    }
  }
}

}  // namespace

std::vector<SceneFile> list_scenes(std::span<const fs::path> paths,
                                   const Destination& destination) {
  std::vector<SceneFile> scenes;
  for (const fs::path& path : paths) {
    if (is_folder(path)) {
      search_folder(path, destination.folder, scenes);
    } else {
      scenes.push_back({path, path.filename()});
    }
  }
  std::ranges::sort(scenes, {}, [](const SceneFile& scene) {
    return std::tie(scene.input.native(), scene.output.native());
  });
  if (destination.in_place) {
    drop_repeats(scenes, [](const fs::path& path) { return real_path(path); });
  } else if (paths.size() > 1) {
    drop_repeats(scenes, [](const fs::path& path) { return path.lexically_normal(); });
  }

  for (SceneFile& scene : scenes) {
    if (!destination.folder.empty()) {
      scene.output = destination.folder / scene.output;
    } else if (destination.stream) {
      scene.output = stream_name;
    } else {
      scene.output = destination.in_place ? scene.input : destination.file;
    }
  }
  if (destination.stream) check_single_output(scenes, stream_name);
  if (!destination.file.empty()) {
    check_single_output(scenes, destination.file);
    check_container(destination.file);
  }
  if (!destination.file.empty() || !destination.folder.empty()) check_outputs(scenes);
  return scenes;
}

std::vector<SceneFile> list_scenes(std::span<const InputFile> inputs,
                                   const Destination& destination) {
  std::vector<fs::path> paths;
  for (const auto& [path, bytes] : inputs) {
    paths.push_back(path);
    if (!bytes) continue;
    if (inputs.size() > 1) throw Error(path, "a piped or in-memory scene must be the only one");
    if (destination.in_place || !destination.folder.empty()) {
      throw Error(path, "a piped or in-memory scene has no file to replace, and no name to keep",
                  "name its output with -o");
    }
    if (destination.stream) return {{path, stream_name}};
    if (!destination.file.empty()) check_container(destination.file);
    return {{path, destination.file}};
  }
  return list_scenes(paths, destination);
}

}  // namespace gltfaim
