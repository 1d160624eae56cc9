#include "scene/bone_spelling.hpp"

#include <algorithm>
#include <map>
#include <string>
#include <variant>
#include <vector>

#include "core/text.hpp"

namespace gltfaim {
namespace {

enum class Qualifier : std::uint8_t { upper, lower, front, deform, control, twist, filler };
using Meaning = std::variant<BodyPart, Side, Qualifier>;

struct Spellings {
  Meaning meaning;
  std::string_view words;
};

// To teach gltfaim another rig, add its words here. Case, numbers and punctuation do not count,
// and words may be run together, so "upper" and "arm" also cover "UpperArm_01" and "upperarm".
constexpr std::array spellings{
    Spellings{BodyPart::hips, "hips hip pelvis"},
    Spellings{BodyPart::spine, "spine torso abdomen waist tummy belly stomach"},
    Spellings{BodyPart::chest, "chest thorax"},
    Spellings{BodyPart::neck, "neck"},
    Spellings{BodyPart::head, "head skull"},
    Spellings{BodyPart::eye, "eye eyeball"},
    Spellings{BodyPart::shoulder, "shoulder shldr clavicle clav collar collarbone scapula"},
    Spellings{BodyPart::arm, "arm"},
    Spellings{BodyPart::upper_arm, "humerus bicep"},
    Spellings{BodyPart::lower_arm, "forearm elbow radius"},
    Spellings{BodyPart::wrist, "wrist"},
    Spellings{BodyPart::hand, "hand"},
    Spellings{BodyPart::leg, "leg"},
    Spellings{BodyPart::upper_leg, "thigh femur"},
    Spellings{BodyPart::lower_leg, "calf shin knee tibia"},
    Spellings{BodyPart::ankle, "ankle"},
    Spellings{BodyPart::foot, "foot feet paw hoof"},
    Spellings{BodyPart::toes, "toe toes ball"},
    Spellings{BodyPart::extra,
              "end nub tip leaf top site assimp finger thumb index middle ring pinky little "
              "forehead brow lid lash hair skirt tail socket slot weapon"},
    Spellings{Side::left, "left l lf lt lft"},
    Spellings{Side::right, "right r rt rgt"},
    Spellings{Qualifier::upper, "upper up upr"},
    Spellings{Qualifier::lower, "lower low lo lwr"},
    Spellings{Qualifier::front, "front fore"},
    Spellings{Qualifier::deform, "def deform"},
    Spellings{Qualifier::control,
              "ik fk ctrl ctl control mch org vis tweak pole target aim effector"},
    Spellings{Qualifier::twist, "twist roll share corrective helper"},
    Spellings{Qualifier::filler, "base bone joint jnt bend back hind rear"},
};

const Meaning* meaning_of(std::string_view word) {
  static const auto meanings = [] {
    std::map<std::string_view, Meaning> all;
    for (const auto& [meaning, words] : spellings) {
      for (const std::string_view one : split(words, ' ')) all.emplace(one, meaning);
    }
    return all;
  }();
  const auto found = meanings.find(word);
  return found == meanings.end() ? nullptr : &found->second;
}

/// Splits a name at punctuation, digits and changes of case, after dropping its namespace.
std::vector<std::string> words_of_name(std::string_view name) {
  constexpr std::string_view fbx_escape = "FBXASC";  // "FBXASC046" stands for a dot.
  name.remove_prefix(name.find_last_of(":|") + 1);
  const auto is_upper = [&](std::size_t i) { return name[i] >= 'A' && name[i] <= 'Z'; };
  const auto is_lower = [&](std::size_t i) {
    return i < name.size() && name[i] >= 'a' && name[i] <= 'z';
  };
  std::vector<std::string> words;
  for (std::size_t start = 0; start < name.size();) {
    if (name.substr(start).starts_with(fbx_escape)) {
      start += fbx_escape.size();
      continue;
    }
    std::size_t end = start;
    while (end < name.size() && is_upper(end) && (end == start || !is_lower(end + 1)) &&
           !name.substr(end).starts_with(fbx_escape))
      ++end;
    while (is_lower(end)) ++end;
    if (end > start) words.push_back(lower_case(name.substr(start, end - start)));
    start = std::max(end, start + 1);
  }
  return words;
}

/// Reads a word such as "lupperarm" as known words, longest first. Fails if any letter is left.
bool read_compound(std::string_view word, std::vector<Meaning>& meanings) {
  constexpr std::size_t longest_compound = 24;
  if (word.size() > longest_compound) return false;
  for (std::size_t size = word.size(); size > 0; --size) {
    const Meaning* meaning = meaning_of(word.substr(0, size));
    if (meaning == nullptr) continue;
    meanings.push_back(*meaning);
    if (read_compound(word.substr(size), meanings)) return true;
    meanings.pop_back();
  }
  return word.empty();
}

/// A quadruped's front leg has the roles of an arm.
BodyPart as_front_limb(BodyPart part) {
  using enum BodyPart;
  constexpr std::array twins{
      std::pair{leg, arm},     std::pair{upper_leg, upper_arm}, std::pair{lower_leg, lower_arm},
      std::pair{ankle, wrist}, std::pair{foot, hand},           std::pair{toes, extra}};
  for (const auto& [hind, front] : twins) {
    if (part == hind) return front;
  }
  return part;
}

}  // namespace

BoneSpelling read_bone_name(std::string_view name) {
  using enum BodyPart;
  BoneSpelling bone;
  std::vector<Meaning> meanings;
  for (const std::string& word : words_of_name(name)) {
    if (!read_compound(word, meanings)) ++bone.other_words;
  }
  const auto has = [&](Meaning meaning) {
    return std::ranges::find(meanings, meaning) != meanings.end();
  };
  // The last word counts, since a character's name may come first. "Knee_leg" is still a knee.
  for (const Meaning& meaning : meanings) {
    if (const Side* side = std::get_if<Side>(&meaning)) bone.side = *side;
    const BodyPart* part = std::get_if<BodyPart>(&meaning);
    if (part == nullptr) continue;
    const bool is_vaguer = (*part == arm && bone.part > arm && bone.part <= hand) ||
                           (*part == leg && bone.part > leg && bone.part <= toes);
    if (!is_vaguer) bone.part = *part;
  }
  // "Hair_Head" is hair, but "LittleGirl_Head" is a head.
  if (bone.other_words == 0 && has(extra)) bone.part = extra;
  if (bone.part == toes && has(eye)) bone.part = eye;  // The name is "EyeBall".
  if (bone.part == arm && has(Qualifier::upper)) bone.part = upper_arm;
  if (bone.part == arm && (has(Qualifier::lower) || has(Qualifier::front))) bone.part = lower_arm;
  if (bone.part == leg && has(Qualifier::upper)) bone.part = upper_leg;
  if (bone.part == leg && has(Qualifier::lower)) bone.part = lower_leg;
  if (has(Qualifier::front)) bone.part = as_front_limb(bone.part);
  bone.is_deform = has(Qualifier::deform);
  bone.is_control = has(Qualifier::control);
  bone.is_twist = has(Qualifier::twist);
  return bone;
}

}  // namespace gltfaim
