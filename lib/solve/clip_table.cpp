#include "solve/clip_table.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/limits.hpp"
#include "core/text.hpp"
#include "gltf/clip_copy.hpp"
#include "rules/clip_values.hpp"
#include "rules/glob.hpp"

namespace gltfaim {
namespace {

Diagnostic unknown_clip(const Bake::Name& name, std::span<const Clip> clips) {
  std::vector<std::string_view> known;
  for (const Clip& clip : clips) known.emplace_back(clip.name());
  std::string hint = did_you_mean(name.text, known);
  if (hint.empty()) {
    const auto quoted = [&](std::size_t i) { return fmt::format("'{}'", known[i]); };
    hint =
        fmt::format("the scene has {}", known.empty() ? "no clips" : listed(known.size(), quoted));
  }
  const char* verb = has_any_of(name.text, "*?") ? "matches" : "is named";
  return name.at.describe(fmt::format("no clip {} '{}'", verb, name.text), hint);
}

std::string copy_name(std::string_view pattern, std::string_view clip) {
  std::string name;
  for (std::size_t at = pattern.find(clip_placeholder); at != std::string_view::npos;
       at = pattern.find(clip_placeholder)) {
    name.append(pattern.substr(0, at)).append(clip);
    pattern.remove_prefix(at + clip_placeholder.size());
  }
  return name.append(pattern);
}

void sort_unique(std::vector<ClipTable::Index>& clips) {
  std::ranges::sort(clips);
  clips.erase(std::unique(clips.begin(), clips.end()), clips.end());
}

}  // namespace

ClipTable::ClipTable(const Plan& plan, Scene& scene, Log& log) : scene_(scene), log_(log) {
  std::vector<const Task*> firsts;
  for (const std::span<const Task> tasks : plan.by_rule) {
    const Task& task = tasks[0];
    const Constraint& constraint = task.constraint();
    if (!constraint.bakes() && constraint.own_clip() == nullptr) continue;
    if (solved_in_.try_emplace(&constraint).second) firsts.push_back(&task);
  }
  if (firsts.empty()) return;

  read_file_clips();
  for (const Task* task : firsts) {
    const std::string* name = task->constraint().own_clip();
    if (name != nullptr && !by_name_.contains(*name)) add(*name);
  }
  original_count_ = entries_.size();
  for (const Task* task : firsts) {
    if (task->constraint().into) add_copies(*task);
  }
  for (const Task* task : firsts) {
    task->constraint().into ? refuse_copies_of_copies(*task) : add_in_place(*task);
    sort_unique(solved_in_[&task->constraint()]);
  }
}

void ClipTable::read_file_clips() {
  if (!entries_.empty()) return;
  for (const Clip& clip : scene_.clips()) entries_[add(clip.name())].is_in_file = true;
}

std::span<const ClipTable::Index> ClipTable::clips_of(const Constraint& constraint) const {
  const auto found = solved_in_.find(&constraint);
  return found == solved_in_.end() ? std::span<const Index>() : found->second;
}

bool ClipTable::solves(const Constraint& constraint, Index clip) const {
  return std::ranges::binary_search(clips_of(constraint), clip);
}

ClipTable::Index ClipTable::add(const std::string& name) {
  entries_.push_back({name});
  return by_name_.emplace(name, static_cast<Index>(entries_.size() - 1))->second;
}

std::vector<ClipTable::Index> ClipTable::named(std::string_view typed) const {
  std::vector<Index> found;
  for (auto [one, end] = by_name_.equal_range(std::string(typed)); one != end; ++one) {
    found.push_back(one->second);
  }
  const double number = typed.starts_with('#') ? parse_number(typed.substr(1)).value_or(-1) : -1;
  if (number >= 0 && number < static_cast<double>(scene_.clips().size()) &&
      typed == fmt::format("#{}", static_cast<Index>(number))) {
    found.push_back(static_cast<Index>(number));
  }
  return found;
}

/// An exact name finds any clip, and a glob only the candidates.
std::vector<ClipTable::Index> ClipTable::matching(const Bake::Name& name,
                                                  FunctionRef<bool(Index)> is_candidate) const {
  std::vector<Index> found = named(name.text);
  if (!found.empty() || !has_any_of(name.text, "*?")) return found;
  const Glob glob(name.text);
  for (Index clip = 0; clip < original_count_; ++clip) {
    if (is_candidate(clip) && glob.matches(entries_[clip].name)) found.push_back(clip);
  }
  return found;
}

std::vector<ClipTable::Index> ClipTable::chosen(const Task& task,
                                                FunctionRef<bool(Index)> is_candidate) {
  const Constraint& constraint = task.constraint();
  std::vector<Index> clips;
  for (const Bake::Name& name : constraint.bake.clips) {
    const std::vector<Index> found = matching(name, is_candidate);
    clips.insert(clips.end(), found.begin(), found.end());
    if (!found.empty()) continue;
    log_.error("names that no clip has", [&] { return unknown_clip(name, scene_.clips()); });
  }
  for (Index clip = 0; constraint.bake.clips.empty() && clip < original_count_; ++clip) {
    if (is_candidate(clip)) clips.push_back(clip);
  }
  sort_unique(clips);
  const bool had_any = !clips.empty();
  for (const Bake::Name& name : constraint.bake.excluded) {
    std::vector<Index> excluded = matching(name, is_candidate);
    std::ranges::sort(excluded);
    std::erase_if(clips, [&](Index clip) { return std::ranges::binary_search(excluded, clip); });
  }

  if (clips.empty() && (had_any || constraint.bake.clips.empty()) && !constraint.writes_rest()) {
    log_.warning("rules with no clip to bake", [&] {
      if (had_any) return task.rule->at.describe("this rule does nothing, as 'not' leaves no clip");
      return task.rule->at.describe(
          "this rule does nothing, since the scene has no clips",
          constraint.travels || constraint.spins() ? "" : "leave out 'bake' for such a scene");
    });
  }
  return clips;
}

void ClipTable::add_copies(const Task& task) {
  const Bake::Name& into = *task.constraint().into;
  const auto is_our_copy = [&](Index clip) {
    return entries_[clip].is_in_file && is_copy(scene_.clips()[clip]);
  };
  const auto refuse = [&](const std::string& message, const char* hint) {
    log_.error("copies whose name is taken", [&] { return into.at.describe(message, hint); });
  };

  for (const Index original : chosen(task, [&](Index clip) { return !is_our_copy(clip); })) {
    const std::string label = entries_[original].name;
    const bool is_unnamed = entries_[original].is_in_file && label == fmt::format("#{}", original);
    const std::string name = copy_name(into.text, is_unnamed ? label.substr(1) : label);
    const auto known = by_name_.find(name);
    const Index copy = known == by_name_.end() ? add(name) : known->second;
    const Index rival = entries_[copy].original;
    if (copy < original_count_ && (!is_our_copy(copy) || by_name_.count(name) > 1)) {
      refuse(fmt::format("the scene has a clip named '{}' that 'into' did not make", name),
             "choose another name, or leave out 'into' to change the clip itself");
    } else if (rival != none && rival != original) {
      refuse(fmt::format("the clips '{}' and '{}' would both be copied to '{}'",
                         entries_[rival].name, label, name),
             entries_[rival].name == label ? "bake one of them by its index, as in '#0'"
                                           : "put ${clip} in the name");
    } else {
      if (rival == none) copies_.emplace(original, copy);
      entries_[copy].original = original;
      solved_in_[&task.constraint()].push_back(copy);
    }
    if (copies_.size() > limits::clip_copies) {
      into.at.fail(fmt::format("the rules make more than {} copies of clips", limits::clip_copies),
                   "give the rules the same 'into', so that they share their copies");
    }
  }
}

void ClipTable::refuse_copies_of_copies(const Task& task) {
  for (const Index copy : clips_of(task.constraint())) {
    const Entry& original = entries_[entries_[copy].original];
    if (original.original == none) continue;
    log_.error("copies of copies", [&] {
      return task.constraint().into->at.describe(
          fmt::format("the clip '{}' is a copy that these rules make, and cannot be copied again",
                      original.name),
          "bake its original, with the same 'into' as the rule that makes it");
    });
  }
}

/// What a rule does to a clip, it does to the copies of that clip too.
void ClipTable::add_in_place(const Task& task) {
  const std::string* own = task.constraint().own_clip();
  std::vector<Index>& clips = solved_in_[&task.constraint()];
  if (own != nullptr) {
    for (auto [one, end] = by_name_.equal_range(*own); one != end; ++one) {
      clips.push_back(one->second);
    }
  } else {
    clips = chosen(task, [&](Index clip) { return entries_[clip].original == none; });
  }
  for (std::size_t i = clips.size(); i-- > 0;) {
    for (auto [copy, end] = copies_.equal_range(clips[i]); copy != end; ++copy) {
      clips.push_back(copy->second);
    }
  }
}

}  // namespace gltfaim
