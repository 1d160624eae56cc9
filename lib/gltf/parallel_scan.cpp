// Where the list starts, and where one node ends and the next begins, is guessed from a few bytes.
// The scans prove the guesses: a piece that starts at a node and is a valid list ends at one too.

#include "gltf/parallel_scan.hpp"

#include <algorithm>
#include <atomic>
#include <memory>

#include "core/parallel.hpp"
#include "core/text.hpp"

namespace gltfaim {
namespace {

/// A piece of this size fits in the processor's cache, with all that is made of it.
constexpr std::size_t scan_piece_bytes = 64U << 10U;
constexpr std::size_t fewest_pieces = 8;
constexpr std::size_t not_found = std::string_view::npos;

/// Finds the next run of `marks` with only white space between them, and returns the offset of the
/// last mark.
std::size_t find_marks(std::string_view text, std::size_t from,
                       std::initializer_list<std::string_view> marks) {
  for (; (from = text.find(*marks.begin(), from)) != not_found; ++from) {
    std::size_t last = from;
    std::size_t end = from;
    const auto follows = [&](std::string_view mark) {
      last = std::min(text.find_first_not_of(whitespace, end), text.size());
      end = last + mark.size();
      return text.substr(last).starts_with(mark);
    };
    if (std::ranges::all_of(marks, follows)) return last;
  }
  return not_found;
}

/// Returns the offsets at which objects seem to start, from the first node on, a piece apart.
std::vector<std::size_t> piece_starts(std::string_view text) {
  std::vector<std::size_t> starts;
  for (std::size_t at = find_marks(text, 0, {R"("nodes")", ":", "[", "{"}); at != not_found;
       at = find_marks(text, at + scan_piece_bytes, {"}", ",", "{"})) {
    starts.push_back(at);
  }
  return starts;
}

/// Returns about as many objects as a text may hold, unless most of them are empty.
std::size_t most_objects(std::string_view text) {
  std::size_t count = 0;
  for (std::size_t at = 0; (at = text.find('{', at)) != not_found; ++at) ++count;
  return std::min(count, text.size() / 16);
}

void append(Scan& piece, Scan& whole) {
  std::vector<Node>& nodes = whole.index.nodes;
  const auto first = static_cast<NodeId>(nodes.size());
  nodes.insert(nodes.end(), piece.index.nodes.begin(), piece.index.nodes.end());
  whole.index.unescaped_names.splice(whole.index.unescaped_names.end(),
                                     piece.index.unescaped_names);
  for (const NodeId node : piece.irregular) whole.irregular.push_back(first + node);
  for (const auto& [parent, child] : piece.parents_and_children) {
    whole.parents_and_children.emplace_back(first + parent, child);
  }
}

}  // namespace

std::optional<Scan> scan_in_parallel(const JsonText& source) {
  const std::string_view text = source.text;
  if (text.size() < fewest_pieces * scan_piece_bytes) return std::nullopt;
  const std::vector<std::size_t> starts = piece_starts(text);
  if (starts.size() < fewest_pieces) return std::nullopt;

  Scan nodes;
  std::size_t done = 0;
  // The piece in which the list ends is not valid. From there on, the text is scanned as usual.
  std::atomic<bool> has_ended = false;
  parallel_in_order(starts.size() - 1, 0, [&](std::size_t i) -> std::function<void()> {
    if (has_ended) return [] {};
    const std::size_t comma = text.rfind(',', starts[i + 1]);
    const auto piece = std::make_shared<std::optional<Scan>>(
        scan_nodes(source, text.substr(starts[i], comma - starts[i])));
    return [&, piece] {
      if (!*piece) has_ended = true;
      if (has_ended) return;
      if (done++ == 0) nodes.index.nodes.reserve(most_objects(text));
      append(**piece, nodes);
    };
  });
  if (done < fewest_pieces / 2) return std::nullopt;
  return scan_around(source, text.substr(starts[0], starts[done] - starts[0]), std::move(nodes));
}

}  // namespace gltfaim
