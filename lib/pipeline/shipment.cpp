#include "pipeline/shipment.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "gltf/uri.hpp"

namespace gltfaim {

void Shipment::warn_if_missing(const Json& uri) const {
  if (std::error_code missing; fs::exists(scene_.resources().path_of(uri), missing)) return;
  log_.warning("missing resources", [&] {
    return Diagnostic{.where = uri.where(),
                      .message = fmt::format("'{}' is missing, so the output will not open either",
                                             uri.string())};
  });
}

std::optional<std::string> Shipment::relink(const Json& uri) {
  const Resources& resources = scene_.resources();
  std::error_code missing;
  const bool stays = fs::equivalent(folder_of(file_.input), folder_of(file_.output), missing);
  if (stays || by_reference_) {
    warn_if_missing(uri);
    if (stays || path_of_uri(uri.string()).is_absolute()) return std::nullopt;
    const fs::path source = resources.path_of(uri);
    const fs::path real_source = real_path(folder_of(source)) / source.filename();
    return uri_of_path(real_source.lexically_relative(real_path(folder_of(file_.output))));
  }

  const fs::path wanted = natural_place(file_.output, uri);
  const fs::path place =
      choose_place(wanted, [&resources, uri] { return resources.open(uri).content(); });
  // A way that leaves the folder and comes back would break as soon as the folder is renamed.
  const fs::path way = path_of_uri(uri.string());
  const bool is_direct =
      way.is_relative() && way.lexically_normal() ==
                               place.lexically_relative(folder_of(file_.output).lexically_normal());
  return place == wanted && is_direct ? std::nullopt : std::optional(uri_of_place(place));
}

std::string Shipment::link_binary(Content binary) {
  const fs::path wanted = fs::path(file_.output).replace_extension(".bin").lexically_normal();
  const auto is_there = [&](const Json& uri) { return natural_place(file_.output, uri) == wanted; };
  const bool is_taken = std::ranges::any_of(file_uris(scene_.document()), is_there);
  return uri_of_place(choose_place(
      wanted, [binary = std::move(binary)] { return binary; }, is_taken));
}

std::string Shipment::uri_of_place(const fs::path& place) const {
  return uri_of_path(real_path(folder_of(place))
                         .lexically_relative(*real_folder_)
                         .append(place.filename().native())
                         .lexically_normal());
}

bool Shipment::may_write(const fs::path& place) {
  if (!real_folder_) {
    real_folder_ = real_path(folder_of(file_.output));
    root_ = root_.empty() ? *real_folder_ : real_path(root_);
  }
  const fs::path real = real_path(place);
  return is_within(real, root_) || is_within(real, *real_folder_);
}

fs::path Shipment::choose_place(const fs::path& wanted, std::function<Content()> open,
                                bool is_taken) {
  const Content bytes = open();
  const bool is_inside = may_write(wanted);
  if (is_inside && !is_taken) {
    if (parcels_.contains(wanted) || file_holds(wanted, bytes)) return wanted;
    const OutputPaths::Grant grant = claims_.ask(wanted, bytes, file_, scene_.document());
    if (grant != OutputPaths::Grant::refuse) {
      parcels_[wanted] = {std::move(open), grant == OutputPaths::Grant::replace ? Existing::replace
                                                                                : Existing::keep};
      return wanted;
    }
  }
  const bool keeps_folder = is_inside && may_write(folder_of(wanted));
  fs::path place = folder_of(keeps_folder ? wanted : file_.output) /
                   fmt::format("{}.{:016x}{}", wanted.stem().native(), bytes.hash(),
                               wanted.extension().native());
  parcels_[place] = {std::move(open), Existing::keep};
  return place;
}

bool Shipment::write() const {
  return std::ranges::all_of(parcels_, [](const auto& entry) {
    return write_file(entry.first, entry.second.open(), entry.second.existing);
  });
}

}  // namespace gltfaim
