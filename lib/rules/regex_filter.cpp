#include "rules/regex_filter.hpp"

#include <algorithm>

#include <re2/filtered_re2.h>

namespace gltfaim {
namespace {

/// RE2 lowers the case of every script, and the index only that of ASCII.
std::string_view longest_ascii_piece(std::string_view text) {
  std::string_view longest;
  for (std::size_t begin = 0, end = 0; begin < text.size(); begin = ++end) {
    while (end < text.size() && static_cast<unsigned char>(text[end]) < 0x80) ++end;
    if (end - begin > longest.size()) longest = text.substr(begin, end - begin);
  }
  return longest;
}

}  // namespace

std::optional<std::vector<NodeId>> candidates_for_regex(const std::string& pattern,
                                                        NameIndex& names) {
  if (!names.can_search_within()) return std::nullopt;
  re2::FilteredRE2 filter;
  int id = 0;
  if (filter.Add(pattern, RE2::Quiet, &id) != RE2::NoError) return std::nullopt;
  std::vector<std::string> atoms;
  filter.Compile(&atoms);
  const auto may_match_with = [&](const std::vector<int>& present) {
    std::vector<int> regexes;
    filter.AllPotentials(present, &regexes);
    return !regexes.empty();
  };
  if (may_match_with({})) return std::nullopt;

  std::vector<std::pair<Nodes, int>> holders;
  holders.reserve(atoms.size());
  for (const std::string& atom : atoms) {
    holders.emplace_back(names.containing(longest_ascii_piece(atom)),
                         static_cast<int>(holders.size()));
  }
  std::ranges::stable_sort(holders, std::greater{},
                           [](const auto& one) { return one.first.size(); });

  // The most common atoms are passed over, as long as they alone cannot make a match.
  std::vector<int> passed_over;
  std::vector<NodeId> candidates;
  for (const auto& [nodes, atom] : holders) {
    passed_over.push_back(atom);
    if (!may_match_with(passed_over)) continue;
    passed_over.pop_back();
    if (candidates.size() + nodes.size() >= names.size()) return std::nullopt;
    candidates.insert(candidates.end(), nodes.begin(), nodes.end());
  }
  return candidates;
}

}  // namespace gltfaim
