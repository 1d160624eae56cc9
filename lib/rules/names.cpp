#include "rules/names.hpp"

#include <algorithm>
#include <bit>

namespace gltfaim {
namespace {

// About as many passes over the nodes as building each index costs.
constexpr int lookups_before_hashing = 6;
constexpr int searches_before_sorting = 24;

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

Nodes NameIndex::between(std::string_view first, std::string_view last) {
  const Nodes all = scene_.hierarchy().order();
  if (first.empty() || (by_start_.empty() && ++searches_ <= searches_before_sorting)) return all;
  const auto name_of = [&](NodeId node) { return scene_[node].name; };
  if (by_start_.empty()) {
    by_start_.assign(all.begin(), all.end());
    std::ranges::sort(by_start_, {}, name_of);
  }
  const auto begin = std::ranges::lower_bound(by_start_, first, {}, name_of);
  return {begin, std::ranges::upper_bound(begin, by_start_.end(), last, {}, name_of)};
}

Nodes NameIndex::starting_with(std::string_view prefix) {
  return between(prefix, std::string(prefix) + '\xFF');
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

}  // namespace gltfaim
