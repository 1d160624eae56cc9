#include "rules/glob.hpp"

#include <algorithm>
#include <ranges>

#include "core/text.hpp"

namespace gltfaim {
namespace {

constexpr char escape_mark = '\xFF';
constexpr auto npos = std::string_view::npos;
// Matching recurses once for each `**`. A pattern with more than this is no real one.
constexpr std::size_t most_groups = 64;

std::size_t find_unescaped(std::string_view pattern, std::string_view marks) {
  for (std::size_t i = 0; i < pattern.size(); i += pattern[i] == escape_mark ? 2U : 1U) {
    if (marks.find(pattern[i]) != npos) return i;
  }
  return npos;
}

std::size_t end_of_character(std::string_view text, std::size_t at) {
  do ++at;
  while (at < text.size() && continues_character(text[at]));
  return at;
}

/// Returns where a run that starts at `at` ends, or `npos` if it does not match there.
std::size_t match_run(const std::vector<std::string>& run, std::string_view text, std::size_t at,
                      Captures* captures = nullptr) {
  for (const std::string& literal : run) {
    if (&literal != run.data()) {
      if (at == text.size() || continues_character(text[at])) return npos;
      const std::size_t start = std::exchange(at, end_of_character(text, at));
      if (captures != nullptr) captures->push_back(text.substr(start, at - start));
    }
    if (!text.substr(at).starts_with(literal)) return npos;
    at += literal.size();
  }
  return at;
}

}  // namespace

std::string escaped(std::string_view text) {
  std::string pattern;
  for (const char c : text) {
    if (c == '*' || c == '?' || c == '/') pattern += escape_mark;
    pattern += c;
  }
  return pattern;
}

std::string unescaped(std::string_view pattern) {
  std::string text(pattern);
  std::erase(text, escape_mark);
  return text;
}

bool has_any_of(std::string_view pattern, std::string_view marks) {
  return find_unescaped(pattern, marks) != npos;
}

Glob::Glob(std::string_view pattern) {
  for (std::size_t mark = 0; mark != npos; pattern.remove_prefix(mark + 1)) {
    mark = find_unescaped(pattern, "*?");
    runs_.back().back() = unescaped(pattern.substr(0, mark));
    if (mark != npos) (pattern[mark] == '*' ? runs_.emplace_back() : runs_.back()).emplace_back();
  }
}

std::vector<std::string_view> Glob::literals() const {
  std::vector<std::string_view> all;
  for (const std::vector<std::string>& run : runs_) all.insert(all.end(), run.begin(), run.end());
  return all;
}

bool Glob::matches(std::string_view text, Captures* captures) const {
  const std::size_t head = match_run(runs_.front(), text, 0);
  if (head == npos || !text.ends_with(suffix())) return false;
  if (runs_.size() == 1 && head != text.size()) return false;

  // From the last run back, each goes as far right as it can.
  std::vector<std::size_t> starts(captures == nullptr ? 0 : runs_.size());
  std::size_t limit = text.size();
  for (std::size_t run = runs_.size() - 1; run > 0; --run) {
    const auto fits_at = [&](std::size_t at) {
      const std::size_t end = match_run(runs_[run], text, at);
      return run + 1 == runs_.size() ? end == limit : end <= limit;
    };
    std::size_t start = limit;
    for (; !fits_at(start); --start) {
      if (start == head) return false;
    }
    limit = start;
    if (captures != nullptr) starts[run] = start;
  }
  for (std::size_t run = 0, end = 0; run < starts.size(); ++run) {
    if (run > 0) captures->push_back(text.substr(end, starts[run] - end));
    end = match_run(runs_[run], text, starts[run], captures);
  }
  return true;
}

PathGlob::PathGlob(std::string_view pattern) : starts_at_root_(pattern.starts_with('/')) {
  if (starts_at_root_) pattern.remove_prefix(1);
  for (std::size_t slash = 0; slash != npos; pattern.remove_prefix(slash + 1)) {
    slash = find_unescaped(pattern, "/");
    const std::string_view step = pattern.substr(0, slash);
    if (step != "**" || groups_.size() == most_groups) {
      groups_.back().steps.emplace_back(step);
    } else if (!groups_.back().steps.empty()) {
      groups_.emplace_back();
    } else if (groups_.size() == 1) {
      starts_at_root_ = false;
    }
  }
  if (groups_.back().steps.empty()) groups_.back().steps.emplace_back("*");
}

bool PathGlob::matches(const Tree& tree, std::uint32_t item, Captures* captures) {
  return ends_at(tree, groups_.size() - 1, item, captures);
}

bool PathGlob::ends_at(const Tree& tree, std::size_t group, std::uint32_t item,
                       Captures* captures) {
  for (const Glob& step : std::views::reverse(groups_[group].steps)) {
    if (item == no_item) return false;
    Captures taken;
    if (!step.matches(tree.name_of(item), captures == nullptr ? nullptr : &taken)) return false;
    if (captures != nullptr) captures->insert(captures->begin(), taken.begin(), taken.end());
    item = tree.parent_of(item);
  }
  if (group == 0) return !starts_at_root_ || item == no_item;
  item = nearest_end(tree, group - 1, item);
  return item != no_item && (captures == nullptr || ends_at(tree, group - 1, item, captures));
}

/// Returns the nearest of `item` and its ancestors at which the groups up to `group` end.
std::uint32_t PathGlob::nearest_end(const Tree& tree, std::size_t group, std::uint32_t item) {
  auto& known = groups_[group].nearest_ends;
  std::uint32_t stop = item;
  while (stop != no_item && !known.contains(stop) && !ends_at(tree, group, stop, nullptr)) {
    stop = tree.parent_of(stop);
  }
  const std::uint32_t end = known.contains(stop) ? known[stop] : stop;
  for (; item != stop; item = tree.parent_of(item)) known[item] = end;
  return end;
}

}  // namespace gltfaim
