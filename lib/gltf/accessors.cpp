#include "gltf/accessors.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <utility>

#include <fmt/format.h>

#include "core/narrow.hpp"
#include "gltf/typed_document.hpp"

namespace gltfaim {
namespace {

template <class Stored, class Number>
void convert(const char* bytes, std::uint64_t stride, std::uint64_t width,
             std::span<Number> numbers) {
  for (auto number = numbers.begin(); number != numbers.end(); bytes += stride) {
    for (std::uint64_t i = 0; i < width; ++i) {
      Stored stored{};
      std::memcpy(&stored, bytes + i * sizeof stored, sizeof stored);
      *number++ = static_cast<Number>(stored);  // NOLINT(bugprone-signed-char-misuse): a number
    }
  }
}

template <class Number>
auto converter_for(int component_type) {
  switch (component_type) {
    case TINYGLTF_COMPONENT_TYPE_BYTE:
      return convert<std::int8_t, Number>;
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
      return convert<std::uint8_t, Number>;
    case TINYGLTF_COMPONENT_TYPE_SHORT:
      return convert<std::int16_t, Number>;
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
      return convert<std::uint16_t, Number>;
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT:
      return convert<std::uint32_t, Number>;
    default:
      return convert<float, Number>;
  }
}

bool is_unsigned(int component_type) {
  return component_type == TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE ||
         component_type == TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT ||
         component_type == TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT;
}

std::uint64_t size_of(int component_type) {
  return static_cast<std::uint64_t>(
      tinygltf::GetComponentSizeInBytes(static_cast<std::uint32_t>(component_type)));
}

float divisor_of(const tinygltf::Accessor& accessor) {
  const std::uint64_t size = size_of(accessor.componentType);
  if (!accessor.normalized || size > 2) return 1;
  return static_cast<float>((1U << (8 * size - (is_unsigned(accessor.componentType) ? 0 : 1))) - 1);
}

/// This says where in which view some elements start, and how their numbers are stored.
struct Storage {
  int view;
  std::uint64_t offset;
  int component_type;
};

template <class Number>
std::vector<Number> read_view(Views& views, const Json& owner, const Storage& storage,
                              std::uint64_t count, std::uint64_t width) {
  const View& view = views.open(static_cast<std::size_t>(storage.view));
  const std::uint64_t element_bytes = width * size_of(storage.component_type);
  const std::uint64_t stride = view.stride == 0 ? element_bytes : view.stride;
  const auto bytes_for = [&](std::uint64_t n) { return (n - 1) * stride + element_bytes; };
  if (count > 0 && !view.bytes.holds(storage.offset, bytes_for(count))) {
    owner.fail(fmt::format("{} elements from byte {} do not fit in a buffer view of {} bytes",
                           count, storage.offset, view.bytes.size()));
  }
  views.spend(count * width, owner);

  std::vector<Number> numbers(size_in_memory(count * width));
  const std::uint64_t batch = piece_bytes / stride;
  for (std::uint64_t first = 0; first < count; first += batch) {
    const std::uint64_t taken = std::min(batch, count - first);
    const std::string bytes =
        view.bytes.slice(storage.offset + first * stride, bytes_for(taken)).read();
    converter_for<Number>(storage.component_type)(
        bytes.data(), stride, width,
        std::span(numbers).subspan(size_in_memory(first * width), size_in_memory(taken * width)));
  }
  return numbers;
}

template <class Number>
void apply_sparse(Views& views, const Json& json, const tinygltf::Accessor& accessor,
                  std::uint64_t width, std::vector<Number>& numbers) {
  const auto& [stored_count, is_sparse, indices, values] = accessor.sparse;
  const auto count = static_cast<std::uint64_t>(stored_count);
  if (!is_unsigned(indices.componentType)) json.fail("indices must be unsigned integers");
  const auto places = read_view<std::uint32_t>(
      views, json["indices"],
      {indices.bufferView, static_cast<std::uint64_t>(indices.byteOffset), indices.componentType},
      count, 1);
  const auto replacements = read_view<Number>(
      views, json["values"],
      {values.bufferView, static_cast<std::uint64_t>(values.byteOffset), accessor.componentType},
      count, width);
  for (std::size_t i = 0; i < count; ++i) {
    if (places[i] >= accessor.count) {
      json.fail(fmt::format("it replaces element {} of {}", places[i], accessor.count));
    }
    std::copy_n(replacements.data() + i * width, width, numbers.data() + places[i] * width);
  }
}

}  // namespace

int Accessors::index_of(const Json& reference) const {
  return static_cast<int>(reference.index(document_.list("accessors").size(), "accessor"));
}

Json Accessors::json_of(int index) const {
  return document_.list("accessors")[static_cast<std::size_t>(index)];
}

Json Accessors::find(const Json& reference) const { return json_of(index_of(reference)); }

std::uint64_t Accessors::count(const Json& reference) {
  return views_.typed().accessor(index_of(reference)).count;
}

float Accessors::divisor(const Json& reference) {
  return divisor_of(views_.typed().accessor(index_of(reference)));
}

template <class Number>
std::vector<Number> Accessors::read(int reference, std::uint64_t width) {
  const tinygltf::Accessor& accessor = views_.typed().accessor(reference);
  const Json json = json_of(reference);
  const int own_width = tinygltf::GetNumComponentsInType(static_cast<std::uint32_t>(accessor.type));
  if (std::cmp_not_equal(own_width, width)) {
    json["type"].fail(fmt::format("its use needs {} numbers to an element, and {} has {}", width,
                                  json["type"].string(), own_width));
  }
  const bool has_view = views_.typed().has_view(accessor);
  views_.check_extensions(json, !has_view && !accessor.sparse.isSparse);

  std::vector<Number> numbers;
  if (has_view) {
    numbers = read_view<Number>(views_, json,
                                {accessor.bufferView, accessor.byteOffset, accessor.componentType},
                                accessor.count, width);
  } else {
    views_.spend(accessor.count * width, json);
    numbers.resize(size_in_memory(accessor.count * width));
  }
  if (accessor.sparse.isSparse) apply_sparse(views_, json["sparse"], accessor, width, numbers);
  return numbers;
}

Accessors::Floats& Accessors::load_floats(int reference, std::uint64_t width) {
  const std::pair key{reference, width};
  if (const auto known = floats_.find(key); known != floats_.end()) return known->second;
  std::vector<float> numbers = read<float>(reference, width);
  if (const float largest = divisor_of(views_.typed().accessor(reference)); largest != 1) {
    for (float& number : numbers) number = std::max(number / largest, -1.0F);
  }
  return floats_[key] = {std::move(numbers)};
}

std::span<const float> Accessors::floats(int reference, std::uint64_t width) {
  auto& [numbers, is_checked] = load_floats(reference, width);
  if (is_checked) return numbers;
  const auto bad = std::ranges::find_if_not(numbers, [](float x) { return std::isfinite(x); });
  if (bad != numbers.end()) {
    const auto element = static_cast<std::uint64_t>(bad - numbers.begin()) / width;
    json_of(reference).fail(
        fmt::format("element {} holds {}, which is not a finite number", element, *bad));
  }
  is_checked = true;
  return numbers;
}

std::vector<std::uint32_t> Accessors::indices(int reference) {
  if (!is_unsigned(views_.typed().accessor(reference).componentType)) {
    json_of(reference).fail("indices must be unsigned integers");
  }
  return read<std::uint32_t>(reference, 1);
}

}  // namespace gltfaim
