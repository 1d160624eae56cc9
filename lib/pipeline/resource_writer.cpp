#include "pipeline/resource_writer.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/error.hpp"
#include "gltf/uri.hpp"

namespace gltfaim {

ResourceWriter::ResourceWriter(const SceneFile& file, const Scene& scene, fs::path root,
                               bool by_reference, OutputPaths& paths, Log& log)
    : file_(file),
      scene_(scene),
      root_(std::move(root)),
      by_reference_(by_reference),
      paths_(paths),
      log_(log) {
  const fs::path folder = folder_of(file.output);
  if (root_.empty() || folder == root_) return;
  if (const fs::path real = real_path(folder); !is_within(real, real_path(root_))) {
    throw Error(
        file.output,
        fmt::format("a link leads this output to '{}', outside the output folder", real.string()),
        "remove the link, or give that folder as --out-dir");
  }
}

std::optional<std::string> ResourceWriter::relink(const Json& uri) {
  const Resources& resources = scene_.resources();
  if (resources.is_missing(uri)) {
    log_.warning("missing resources", [&] {
      Diagnostic warning = resources.describe_missing(uri);
      warning.message += ", so its URI is kept as it is";
      return warning;
    });
    return std::nullopt;
  }
  const bool stays = same_file(folder_of(file_.input), folder_of(file_.output));
  if (stays || by_reference_) {
    if (stays || os::is_absolute(path_of_uri(uri.string()))) return std::nullopt;
    const fs::path source = resources.path_of(uri);
    const fs::path real_source = real_path(folder_of(source)) / source.filename();
    const fs::path real_folder = real_path(folder_of(file_.output));
    if (*real_source.begin() != *real_folder.begin()) {
      throw Error(file_.output,
                  fmt::format("no URI leads to '{}', on another drive", source.native()),
                  "write to the same drive, or leave out --resources reference");
    }
    return uri_of_path(real_source.lexically_relative(real_folder));
  }

  if (holds_lfs_pointer(resources.open(uri))) {
    log_.warning("Git LFS pointers", [&] {
      return Diagnostic{
          .where = uri.where(),
          .message = fmt::format("'{}' is a Git LFS pointer, and so is its copy", uri.string()),
          .hint = "run 'git lfs pull'"};
    });
  }
  const fs::path wanted = natural_place(file_.output, uri);
  const fs::path place =
      choose_place(wanted, [&resources, uri] { return resources.open(uri).content(); });
  // A way that leaves the folder and comes back would break as soon as the folder is renamed.
  const fs::path way = path_of_uri(uri.string());
  const bool is_direct = !os::is_absolute(way) &&
                         way.lexically_normal() ==
                             place.lexically_relative(folder_of(file_.output).lexically_normal());
  return place == wanted && is_direct ? std::nullopt : std::optional(uri_of_place(place));
}

std::string ResourceWriter::link_binary(Content binary) {
  const fs::path wanted = fs::path(file_.output).replace_extension(".bin").lexically_normal();
  const auto is_there = [&](const Json& uri) { return natural_place(file_.output, uri) == wanted; };
  const bool is_taken = std::ranges::any_of(file_uris(scene_.document()), is_there);
  return uri_of_place(choose_place(
      wanted, [binary = std::move(binary)] { return binary; }, is_taken));
}

std::string ResourceWriter::uri_of_place(const fs::path& place) const {
  return uri_of_path(real_path(folder_of(place))
                         .lexically_relative(*real_folder_)
                         .append(place.filename().native())
                         .lexically_normal());
}

bool ResourceWriter::may_write(const fs::path& place) {
  if (!real_folder_) {
    real_folder_ = real_path(folder_of(file_.output));
    root_ = root_.empty() ? *real_folder_ : real_path(root_);
  }
  const fs::path real = real_path(place);
  return is_within(real, root_) || is_within(real, *real_folder_);
}

fs::path ResourceWriter::choose_place(const fs::path& wanted, std::function<Content()> open,
                                      bool is_taken) {
  const Content bytes = open();
  const bool is_inside = may_write(wanted);
  if (is_inside && !is_taken) {
    if (pending_.contains(wanted) || file_holds(wanted, bytes)) return wanted;
    const OutputPaths::Grant grant = paths_.ask(wanted, bytes, file_, scene_.document());
    if (grant != OutputPaths::Grant::refuse) {
      pending_[wanted] = {std::move(open), grant == OutputPaths::Grant::replace ? Existing::replace
                                                                                : Existing::keep};
      return wanted;
    }
  }
  const bool keeps_folder = is_inside && may_write(folder_of(wanted));
  fs::path place = folder_of(keeps_folder ? wanted : file_.output) /
                   fmt::format("{}.{:016x}{}", wanted.stem().native(), bytes.hash(),
                               wanted.extension().native());
  pending_[place] = {std::move(open), Existing::keep};
  return place;
}

bool ResourceWriter::write() const {
  return std::ranges::all_of(pending_, [](const auto& entry) {
    return write_file(entry.first, entry.second.open(), entry.second.existing);
  });
}

}  // namespace gltfaim
