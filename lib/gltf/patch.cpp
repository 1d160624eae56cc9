#include "gltf/patch.hpp"

#include <algorithm>
#include <memory>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/text.hpp"

namespace gltfaim {
namespace {

constexpr auto npos = std::string_view::npos;

bool starts_number(char c) { return c == '-' || (c >= '0' && c <= '9'); }

std::string_view leading_space(std::string_view text) {
  return text.substr(0, text.find_first_not_of(whitespace));
}

bool has_line_break(std::string_view gap) { return gap.find('\n') != npos; }

}  // namespace

Style::Style(std::string_view text) {
  const std::string_view first_gap = leading_space(text.substr(text.find('{') + 1));
  if (has_line_break(first_gap)) indent_ = first_gap.substr(first_gap.rfind('\n') + 1);

  const std::size_t key_end = text.find('"', text.find('"') + 1) + 1;
  const std::string_view colon =
      text.substr(key_end, text.find_first_not_of(" :", key_end) - key_end);
  if (std::ranges::count(colon, ':') == 1) colon_ = colon;
  if (indent_.empty()) return;

  // The first list of several numbers sets the example.
  for (std::size_t at = text.find('['); at != npos; at = text.find('[', at + 1)) {
    const std::string_view rest = text.substr(at + 1);
    const std::string_view gap = leading_space(rest);
    if (gap.size() == rest.size() || !starts_number(rest[gap.size()])) continue;
    numbers_on_own_lines_ = has_line_break(gap);
    break;
  }
}

std::string Style::format(std::string_view compact, std::string_view line_start) const {
  const bool breaks_lines = has_line_break(line_start) && !indent_.empty();
  if (!breaks_lines && colon_ == ":") return std::string(compact);
  std::string line(line_start);
  std::string text;
  bool is_inline = !breaks_lines;
  for (std::size_t i = 0; i < compact.size(); ++i) {
    const char c = compact[i];
    if (c == '"') {
      const std::size_t begin = i;
      while (compact[++i] != '"') i += compact[i] == '\\' ? 1U : 0U;
      text += compact.substr(begin, i + 1 - begin);
    } else if (c == ':') {
      text += colon_;
    } else if (c == ',') {
      (text += c) += is_inline ? space() : line;
    } else if (c == '{' || c == '[') {
      is_inline = is_inline || (!numbers_on_own_lines_ && starts_number(compact[i + 1]));
      text += c;
      if (!is_inline) text += line += indent_;
    } else if (c == '}' || c == ']') {
      if (!is_inline) text += line.erase(line.size() - indent_.size());
      text += c;
      is_inline = !breaks_lines;
    } else {
      text += c;
    }
  }
  return text;
}

void Patch::merge(Patch other) {
  for (Splice& splice : other.splices_) splice.arena += static_cast<std::uint32_t>(arenas_.size());
  splices_.insert(splices_.end(), other.splices_.begin(), other.splices_.end());
  std::ranges::move(other.arenas_, std::back_inserter(arenas_));
}

void Patch::splice(std::string_view old, std::string_view replacement) {
  splices_.push_back({static_cast<std::uint32_t>(old.data() - text_.data()),
                      static_cast<std::uint32_t>(old.size()), 0,
                      static_cast<std::uint32_t>(replacement.size()), arenas_[0].size()});
  arenas_[0] += replacement;
}

/// The white space that separates the item at `at` from its neighbour, without blank lines.
std::string_view Patch::gap_before(const char* at) const {
  const std::string_view before(text_.data(), at);
  const std::string_view gap = before.substr(before.find_last_not_of(whitespace) + 1);
  const std::size_t line_break = gap.rfind('\n');
  if (line_break == npos) return gap.empty() ? style_.space() : gap;
  return gap.substr(line_break > 0 && gap[line_break - 1] == '\r' ? line_break - 1 : line_break);
}

std::string_view Patch::gap_within(const Json& container) const {
  const std::string_view items = container.raw().substr(1);
  return gap_before(items.data() + leading_space(items).size());
}

std::string Patch::spell(std::span<const NewMember> members, std::string_view gap) const {
  std::string text;
  for (const auto& [key, value] : members) {
    if (!text.empty()) (text += ',') += gap;
    text.append(1, '"').append(key).append(1, '"').append(style_.colon());
    text += style_.format(value, gap);
  }
  return text;
}

void Patch::insert_last(const Json& container, std::string_view gap, const std::string& items) {
  const std::string_view inside = container.raw().substr(1, container.raw().size() - 2);
  const std::size_t used = inside.find_last_not_of(whitespace) + 1;
  const bool is_first = used == 0 && filled_.insert(inside.data()).second;
  splice(inside.substr(used, 0), is_first ? items : fmt::format(",{}{}", gap, items));
}

void Patch::replace(const Json& value, std::string_view compact) {
  splice(value.raw(), style_.format(compact, {}));
}

void Patch::set(const Json& object, std::string_view key, std::string compact) {
  if (const Json old = object[key]) return replace(old, compact);
  add_members(object, {{{key, std::move(compact)}}});
}

void Patch::add_members(const Json& object, std::span<const NewMember> members) {
  if (!object.is_object()) object.fail("expected an object");
  const std::string_view gap = gap_within(object);
  insert_last(object, gap, spell(members, gap));
}

void Patch::swap_member(const Json& object, std::string_view key,
                        std::span<const NewMember> members) {
  for (const Json::Member& old : object.members()) {
    if (old.key.string() == key) splice(old.raw(), spell(members, gap_before(old.raw().data())));
  }
}

void Patch::append(const Json& object, std::string_view key, const Json& array,
                   std::span<const std::string> elements) {
  if (elements.empty()) return;
  if (!array) return add_members(object, {{{key, json_array(elements)}}});
  if (array.is_null()) return replace(array, json_array(elements));
  if (!array.is_array()) array.fail("expected an array");
  const std::string_view gap = gap_within(array);
  std::string text;
  for (const std::string& element : elements) {
    if (!text.empty()) (text += ',') += gap;
    text += style_.format(element, gap);
  }
  insert_last(array, gap, text);
}

Content Patch::result() && {
  if (!std::ranges::is_sorted(splices_, {}, &Splice::offset)) {
    std::ranges::stable_sort(splices_, {}, &Splice::offset);
  }
  std::uint64_t size = text_.size();
  for (const Splice& splice : splices_) size = size + splice.new_size - splice.old_size;
  return {size, [patch = std::make_shared<const Patch>(std::move(*this))](Sink sink) {
            std::size_t done = 0;
            for (const Splice& splice : patch->splices_) {
              sink(patch->text_.substr(done, splice.offset - done));
              sink({patch->arenas_[splice.arena].data() + splice.new_offset, splice.new_size});
              done = splice.offset + splice.old_size;
            }
            sink(patch->text_.substr(done));
          }};
}

std::string json_array(std::span<const std::string> elements) {
  return fmt::format("[{}]", fmt::join(elements, ","));
}

}  // namespace gltfaim
