#include "rules/names.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "core/text.hpp"

namespace gltfaim {
namespace {

// Building each index costs about so many passes over the nodes.
constexpr int lookups_before_hashing = 6;
constexpr int searches_before_sorting = 24;
constexpr int searches_before_suffix_array = 100;

/// Suffixes are ordered by so many bytes, which bounds the cost of very long names.
constexpr std::size_t compared_bytes = 24;
/// A suffix array takes 25 bytes for each of these while it is built.
constexpr std::size_t most_indexed_bytes = 1U << 25U;

/// Lowers ASCII letters, and the two others that a regex which ignores case takes for them.
std::string folded(std::string_view name) {
  std::string text = lower_case(name);
  for (const auto& [sign, letter] :
       {std::pair<std::string_view, char>{"\u212A", 'k'}, {"\u017F", 's'}}) {
    std::size_t kept = 0;
    for (std::size_t i = 0; i < text.size(); ++kept) {
      const bool is_sign = std::string_view(text).substr(i).starts_with(sign);
      text[kept] = is_sign ? letter : text[i];
      i += is_sign ? sign.size() : 1;
    }
    text.resize(kept);
  }
  return text;
}

bool is_before_from_the_end(std::string_view a, std::string_view b) {
  return std::lexicographical_compare(a.rbegin(), a.rend(), b.rbegin(), b.rend());
}

}  // namespace

std::size_t NameIndex::bucket_of(std::string_view name) const {
  return std::hash<std::string_view>{}(name) & (buckets_.size() - 1);
}

void NameIndex::build_hash_table() {
  buckets_.assign(std::bit_ceil(2 * scene_.size() + 1), none);
  next_in_bucket_.resize(scene_.size());
  for (NodeId node = 0; node < scene_.size(); ++node) {
    next_in_bucket_[node] = std::exchange(buckets_[bucket_of(scene_[node].name)], node);
  }
}

Nodes NameIndex::named(std::string_view name) {
  if (const auto known = namesakes_.find(name); known != namesakes_.end()) return known->second;
  if (buckets_.empty() && ++lookups_ > lookups_before_hashing) build_hash_table();

  NodeId first = none;
  std::vector<NodeId> others;
  const auto consider = [&](NodeId node) {
    if (scene_[node].name != name) return;
    if (first == none) {
      first = node;
    } else {
      others.push_back(node);
    }
  };
  if (buckets_.empty()) {
    for (NodeId node = 0; node < scene_.size(); ++node) consider(node);
  } else {
    for (NodeId node = buckets_[bucket_of(name)]; node != none; node = next_in_bucket_[node]) {
      consider(node);
    }
  }
  if (others.empty()) return first == none ? Nodes() : scene_.hierarchy().alone(first);
  others.push_back(first);
  scene_.hierarchy().sort(others);
  return namesakes_[scene_[first].name] = std::move(others);
}

Nodes NameIndex::starting_with(std::string_view prefix) {
  const Nodes all = scene_.hierarchy().order();
  if (prefix.empty() || (by_start_.empty() && ++searches_ <= searches_before_sorting)) return all;
  const auto name_of = [&](NodeId node) { return scene_[node].name; };
  if (by_start_.empty()) {
    by_start_.assign(all.begin(), all.end());
    std::ranges::sort(by_start_, {}, name_of);
  }
  const std::string last = std::string(prefix) + '\xFF';
  const auto begin = std::ranges::lower_bound(by_start_, prefix, {}, name_of);
  return {begin, std::ranges::upper_bound(begin, by_start_.end(), last, {}, name_of)};
}

Nodes NameIndex::ending_with(std::string_view suffix) {
  const Nodes all = scene_.hierarchy().order();
  if (suffix.empty() || (by_end_.empty() && ++searches_ <= searches_before_sorting)) return all;
  const auto name_of = [&](NodeId node) { return scene_[node].name; };
  if (by_end_.empty()) {
    by_end_.assign(all.begin(), all.end());
    std::ranges::sort(by_end_, is_before_from_the_end, name_of);
  }
  const auto begin = std::ranges::lower_bound(by_end_, suffix, is_before_from_the_end, name_of);
  return {begin, std::partition_point(begin, by_end_.end(), [&](NodeId node) {
            return name_of(node).ends_with(suffix);
          })};
}

void NameIndex::build_suffix_array() {
  struct Suffix {
    std::uint64_t head;  // Its first bytes settle most comparisons.
    std::uint32_t start;
    NodeId owner;
  };
  std::size_t bytes = 0;
  for (const Node& node : scene_.document().nodes()) bytes += node.name.size();
  if (bytes > most_indexed_bytes) return;

  std::vector<Suffix> suffixes;
  suffixes.reserve(bytes);
  for (NodeId node = 0; node < scene_.size(); ++node) {
    for (const char c : folded(scene_[node].name)) {
      suffixes.push_back({0, static_cast<std::uint32_t>(folded_names_.size()), node});
      folded_names_ += c;
    }
  }
  folded_names_.append(compared_bytes, '\0');
  for (Suffix& suffix : suffixes) {
    for (std::size_t i = 0; i < sizeof suffix.head; ++i) {
      suffix.head = suffix.head << 8U | static_cast<unsigned char>(folded_names_[suffix.start + i]);
    }
  }
  std::ranges::sort(suffixes, [&](const Suffix& a, const Suffix& b) {
    if (a.head != b.head) return a.head < b.head;
    return std::memcmp(&folded_names_[a.start], &folded_names_[b.start], compared_bytes) < 0;
  });
  for (const Suffix& suffix : suffixes) {
    suffix_starts_.push_back(suffix.start);
    suffix_owners_.push_back(suffix.owner);
  }
}

bool NameIndex::can_search_within() {
  if (infix_searches_ < searches_before_suffix_array &&
      ++infix_searches_ == searches_before_suffix_array)
    build_suffix_array();
  return !suffix_starts_.empty();
}

Nodes NameIndex::containing(std::string_view text) {
  if (text.empty() || !can_search_within()) return scene_.hierarchy().order();
  // Any part of a long text may be the one that tells names apart.
  const std::string whole = folded(text);
  const std::size_t length = std::min(whole.size(), compared_bytes);
  Nodes fewest = suffix_owners_;
  for (std::size_t at = 0; at < whole.size(); at += compared_bytes / 2) {
    const std::string_view piece =
        std::string_view(whole).substr(std::min(at, whole.size() - length), length);
    const auto found = std::ranges::equal_range(
        suffix_starts_, piece, {},
        [&](std::uint32_t start) { return std::string_view(folded_names_).substr(start, length); });
    if (found.size() >= fewest.size()) continue;
    fewest = Nodes(suffix_owners_)
                 .subspan(static_cast<std::size_t>(found.begin() - suffix_starts_.begin()),
                          found.size());
  }
  return fewest;
}

}  // namespace gltfaim
