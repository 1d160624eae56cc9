#include "gltf/write_nodes.hpp"

#include <algorithm>
#include <set>

#include <fmt/compile.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/parallel.hpp"
#include "core/text.hpp"

namespace gltfaim {
namespace {

// Past this scale, the Khronos validator finds a turned matrix not decomposable.
constexpr double largest_matrix_scale = 100;

using Numbers = std::span<const double>;

template <int Count>
Numbers numbers_of(const glm::vec<Count, double>& vector) {
  return {&vector.x, Count};
}

/// The shortest text that reads back as the same double.
void append_number(fmt::memory_buffer& text, double value) {
  std::array<char, 32> digits{};
  // Adding makes -0 into 0.
  text.append(digits.data(), fmt::format_to(digits.data(), FMT_COMPILE("{}"), value + 0.0));
}

std::string spell(Numbers values) {
  fmt::memory_buffer text;
  for (const double value : values) {
    text.push_back(text.size() == 0 ? '[' : ',');
    append_number(text, value);
  }
  return to_string(text) + ']';
}

/// Replaces the first numbers of the array that starts `text`. The layout stays, and so does the
/// spelling of any number whose value does. `before` has the old numbers, give or take a rotation's
/// slack.
void respell(std::string_view text, Numbers before, Numbers values, Patch& patch) {
  const auto is_digit = [](char c) { return c > ',' ? c != '[' && c != ']' : c == '+'; };
  fmt::memory_buffer result;
  const char* at = text.data();
  for (std::size_t i = 0; i < values.size(); ++i) {
    const double value = values[i];
    for (; !is_digit(*at); ++at) result.push_back(*at);
    const std::string_view old(at, std::find_if_not(at, text.data() + text.size(), is_digit));
    at += old.size();
    if (std::abs(value - before[i]) <= unit_length_slack && parse_number(old) == value) {
      result.append(old);
    } else {
      append_number(result, value);
    }
  }
  patch.splice({text.data(), at}, {result.data(), result.size()});
}

/// Rounding leaves crumbs such as 1e-17, which mean nothing beside `magnitude`.
template <class Vector>
Vector swept(Vector vector, double magnitude) {
  for (int i = 0; i < Vector::length(); ++i) {
    if (std::abs(vector[i]) < 1e-15 * magnitude) vector[i] = 0;
  }
  return vector;
}

Vec4 stored_rotation(const Placement& placement) { return swept(xyzw(placement.rotation), 1); }

void write_trs(const Document& document, const NodeEdit& edit, Patch& patch) {
  const Node& node = document.nodes()[edit.node];
  std::vector<Patch::NewMember> added;
  const auto write = [&](std::string_view key, std::uint32_t at, Numbers before, Numbers values) {
    if (at == 0) {
      added.push_back({key, spell(values)});
    } else {
      respell(document.text().substr(at), before, values, patch);
    }
  };
  const auto write_translation = [&] {
    write("translation", node.translation_at, numbers_of(node.local.placement.translation),
          numbers_of(edit.placement.translation));
  };
  // In the order of the text, which saves sorting the patch.
  const bool translation_leads = node.translation_at - 1 <= node.rotation_at - 1;
  if (edit.moved && translation_leads) write_translation();
  if (edit.turned) {
    write("rotation", node.rotation_at, numbers_of(xyzw(node.local.placement.rotation)),
          numbers_of(stored_rotation(edit.placement)));
  }
  if (edit.moved && !translation_leads) write_translation();
  if (!added.empty()) patch.add_members(document.json_of(edit.node), added);
}

void write_matrix(const Document& document, const NodeEdit& edit, Patch& patch) {
  const Json matrix = document.json_of(edit.node)["matrix"];
  const std::vector<Json> old = matrix.elements();
  std::vector<double> before(old.size());
  std::ranges::transform(old, before.begin(), &Json::number);
  std::vector<double> values = before;

  const Affine affine = document.nodes()[edit.node].local.at(edit.placement).affine();
  const auto set_column = [&](std::ptrdiff_t column, const Vec3& vector) {
    std::ranges::copy(numbers_of(vector), values.begin() + 4 * column);
  };
  for (int i = 0; i < 3 && edit.turned; ++i) {
    set_column(i, swept(affine.linear[i], length(affine.linear[i])));
  }
  if (edit.moved) set_column(3, affine.origin);
  respell(matrix.raw(), before, values, patch);
}

void replace_matrix(const Document& document, const NodeEdit& edit, Patch& patch) {
  const Json json = document.json_of(edit.node);
  std::vector<Patch::NewMember> members;
  // A file that wrongly has both forms gets its ignored members brought in line.
  for (Patch::NewMember& member : std::vector<Patch::NewMember>{
           {"translation", spell(numbers_of(edit.placement.translation))},
           {"rotation", spell(numbers_of(stored_rotation(edit.placement)))},
           {"scale", spell(numbers_of(document.nodes()[edit.node].local.scale))}}) {
    if (const Json old = json[member.key]) patch.replace(old, member.value);
    if (!json[member.key] || (member.key == "scale" && members.empty())) {
      members.push_back(std::move(member));
    }
  }
  patch.swap_member(json, "matrix", members);
}

void write_added_root(const Document& document, const NodeEdit& edit, Patch& patch) {
  const AddedRoot& root = document.added_root();
  std::string json =
      fmt::format(R"({{"name":{},"children":[{}])", json_quoted(document.nodes()[root.node].name),
                  fmt::join(root.children, ","));
  if (edit.moved) json += R"(,"translation":)" + spell(numbers_of(edit.placement.translation));
  if (edit.turned) json += R"(,"rotation":)" + spell(numbers_of(stored_rotation(edit.placement)));
  json += '}';
  patch.append(document.root(), "nodes", document["nodes"], {&json, 1});

  std::vector<NodeId> roots = root.other_roots;
  roots.push_back(root.node);
  patch.replace(root.list, fmt::format("[{}]", fmt::join(roots, ",")));
}

}  // namespace

void write_nodes(const Document& document, const Edits& edits, Patch& patch) {
  const std::span<const Node> nodes = document.nodes();
  const NodeId added = document.added_root().node;
  // Once animated, these nodes need writing even if they rest as before.
  std::set<NodeId> animated;
  for (const ClipEdit& clip : edits.clips) {
    for (const ChannelEdit& channel : clip.channels) {
      if (nodes[channel.node].has_matrix || channel.node == added) animated.insert(channel.node);
    }
  }
  const auto write = [&](const NodeEdit& edit, Patch& part) {
    const Node& node = nodes[edit.node];
    if (node.is_damaged) document.damage_of(edit.node).fail();
    if (edit.node == added) return write_added_root(document, edit, part);
    if (!node.has_matrix) return write_trs(document, edit, part);
    const bool is_too_large = largest_part(node.local.scale) > largest_matrix_scale * (1 + 1e-6) &&
                              !node.local.is_sheared();
    if (is_too_large || animated.contains(edit.node)) {
      return replace_matrix(document, edit, part);
    }
    write_matrix(document, edit, part);
  };

  constexpr std::size_t batch = 4096;
  std::vector<Patch> parts((edits.nodes.size() + batch - 1) / batch, patch.fork());
  parallel_for(parts.size(), 1, [&](std::size_t part) {
    const std::size_t end = std::min(edits.nodes.size(), (part + 1) * batch);
    for (std::size_t i = part * batch; i < end; ++i) write(edits.nodes[i], parts[part]);
  });
  for (Patch& part : parts) patch.merge(std::move(part));

  for (const NodeId id : animated) {
    if (std::ranges::binary_search(edits.nodes, id, {}, &NodeEdit::node)) continue;
    write({.node = id, .placement = nodes[id].local.placement}, patch);
  }
}

}  // namespace gltfaim
