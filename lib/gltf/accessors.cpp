#include "gltf/accessors.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

#include <fmt/core.h>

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
auto converter_for(Component component) {
  switch (component) {
    case Component::i8:
      return convert<std::int8_t, Number>;
    case Component::u8:
      return convert<std::uint8_t, Number>;
    case Component::i16:
      return convert<std::int16_t, Number>;
    case Component::u16:
      return convert<std::uint16_t, Number>;
    case Component::u32:
      return convert<std::uint32_t, Number>;
    default:
      return convert<float, Number>;
  }
}

void expect_unsigned(const Json& owner, const Storage& storage) {
  const Component type = storage.component;
  if (type != Component::u8 && type != Component::u16 && type != Component::u32) {
    owner.fail("indices must be unsigned integers");
  }
}

AccessorLayout layout_of(const Json& accessor, std::uint64_t width) {
  const AccessorLayout layout = load_accessor_layout(accessor);
  if (layout.width != width) {
    accessor["type"].fail(fmt::format("its use needs {} numbers to an element, and {} has {}",
                                      width, accessor["type"].string(), layout.width));
  }
  return layout;
}

}  // namespace

float divisor_of(const Storage& storage) {
  if (!storage.normalized || storage.component_bytes > 2) return 1;
  const bool is_signed = storage.component == Component::i8 || storage.component == Component::i16;
  return static_cast<float>((1U << (8 * storage.component_bytes - (is_signed ? 1 : 0))) - 1);
}

Json Accessors::find(const Json& reference) const {
  return document_.follow(reference, "accessors", "accessor");
}

template <class Number>
std::vector<Number> Accessors::read_view(const Json& owner, const Storage& storage,
                                         std::uint64_t count, std::uint64_t width) {
  const View& view = views_.open(owner.require("bufferView"));
  const std::uint64_t element_bytes = width * storage.component_bytes;
  const std::uint64_t stride = view.stride == 0 ? element_bytes : view.stride;
  const auto bytes_for = [&](std::uint64_t n) { return (n - 1) * stride + element_bytes; };
  if (count > 0 && !view.bytes.holds(storage.offset, bytes_for(count))) {
    owner.fail(fmt::format("{} elements from byte {} do not fit in a buffer view of {} bytes",
                           count, storage.offset, view.bytes.size()));
  }
  views_.spend(count * width, owner);

  std::vector<Number> numbers(count * width);
  const std::uint64_t batch = piece_bytes / stride;
  for (std::uint64_t first = 0; first < count; first += batch) {
    const std::uint64_t taken = std::min(batch, count - first);
    const std::string bytes =
        view.bytes.slice(storage.offset + first * stride, bytes_for(taken)).read();
    converter_for<Number>(storage.component)(
        bytes.data(), stride, width, std::span(numbers).subspan(first * width, taken * width));
  }
  return numbers;
}

template <class Number>
std::vector<Number> Accessors::read(const Json& accessor, const AccessorLayout& layout) {
  const std::uint64_t width = layout.width;
  std::vector<Number> numbers;
  if (accessor["bufferView"]) {
    numbers = read_view<Number>(accessor, layout.storage, layout.count, width);
  } else {
    views_.spend(layout.count * width, accessor);
    numbers.resize(layout.count * width);
  }
  if (!layout.sparse) return numbers;

  const Json sparse = accessor["sparse"];
  const auto& [count, index_storage, value_storage] = *layout.sparse;
  expect_unsigned(sparse, index_storage);
  const auto places = read_view<std::uint32_t>(sparse.require("indices"), index_storage, count, 1);
  const auto values = read_view<Number>(sparse.require("values"), value_storage, count, width);
  for (std::size_t i = 0; i < count; ++i) {
    if (places[i] >= layout.count) {
      sparse.fail(fmt::format("it replaces element {} of {}", places[i], layout.count));
    }
    std::copy_n(&values[i * width], width, &numbers[places[i] * width]);
  }
  return numbers;
}

std::span<const float> Accessors::floats(const Json& reference, std::uint64_t width) {
  const Json accessor = find(reference);
  const std::pair key{accessor.raw().data(), width};
  if (const auto known = floats_.find(key); known != floats_.end()) return known->second;

  const AccessorLayout layout = layout_of(accessor, width);
  std::vector<float> numbers = read<float>(accessor, layout);
  if (const float divisor = divisor_of(layout.storage); divisor != 1) {
    for (float& number : numbers) number = std::max(number / divisor, -1.0F);
  }
  const auto bad = std::ranges::find_if_not(numbers, [](float x) { return std::isfinite(x); });
  if (bad != numbers.end()) {
    const auto element = static_cast<std::uint64_t>(bad - numbers.begin()) / width;
    accessor.fail(fmt::format("element {} holds {}, which is not a finite number", element, *bad));
  }
  return floats_.emplace(key, std::move(numbers)).first->second;
}

std::vector<std::uint32_t> Accessors::indices(const Json& reference) {
  const Json accessor = find(reference);
  const AccessorLayout layout = layout_of(accessor, 1);
  expect_unsigned(accessor, layout.storage);
  return read<std::uint32_t>(accessor, layout);
}

}  // namespace gltfaim
