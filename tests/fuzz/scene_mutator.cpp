// Random bytes seldom get past a GLB's lengths and JSON's grammar. Most of these mutations keep
// both intact, and change one value or some binary data.

#include <algorithm>
#include <random>
#include <utility>
#include <vector>

#include "core/text.hpp"
#include "fuzz/chunks.hpp"
#include "gltf/uri.hpp"

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t max_size);

namespace gltfaim::fuzz {
namespace {

constexpr std::string_view awkward_counts =
    "0 1 2 3 4 5 6 8 12 16 255 256 5120 5121 5122 5123 5125 5126 65536 2147483648 4294967295 "
    "281474976710656 -1 1.0";
constexpr std::string_view awkward_sizes =
    "0 -0 -1 0.5 1e-7 1e-40 1e-80 1e-160 1e-320 1e20 1e40 1e80 1e160 -1.7e308 1e999";
constexpr std::string_view awkward_values =
    R"(null true 0 {} [] [{}] [0] "" "\ud800" "\"\\\u0000")";

std::string_view pick(std::string_view words, std::minstd_rand& random) {
  const std::vector<std::string_view> all = split(words, ' ');
  return all[random() % all.size()];
}

void mutate_bytes(std::string& bytes, std::size_t growth) {
  const std::size_t size = bytes.size();
  bytes.resize(std::max<std::size_t>(size + growth, 1));
  bytes.resize(LLVMFuzzerMutate(reinterpret_cast<std::uint8_t*>(bytes.data()), size, bytes.size()));
}

/// Where a value lies, and where its key starts if it has one.
struct Item {
  std::size_t key;
  std::size_t begin;
  std::size_t end;
};

/// Takes any text, and finds the values if it is JSON.
std::vector<Item> items_of(std::string_view text) {
  constexpr auto npos = std::string_view::npos;
  std::vector<Item> items;
  std::vector<Item> open;
  std::size_t key = npos;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (c == ':' && !items.empty()) {
      key = items.back().begin;
      items.pop_back();
    } else if (c == '{' || c == '[') {
      open.push_back({std::min(std::exchange(key, npos), at), at, at});
    } else if ((c == '}' || c == ']') && !open.empty()) {
      items.push_back({open.back().key, open.back().begin, at + 1});
      open.pop_back();
    } else if (c > ' ' && c != ',') {
      std::size_t end = at + 1;
      while (c == '"' && end < text.size() && text[end] != '"') end += text[end] == '\\' ? 2U : 1U;
      end = std::min(c == '"' ? end + 1 : text.find_first_of(",]} \r\n", end), text.size());
      items.push_back({std::min(std::exchange(key, npos), at), at, end});
      at = end - 1;
    }
  }
  return items;
}

void mutate_value(std::string& json, std::minstd_rand& random) {
  const std::vector<Item> items = items_of(json);
  if (items.empty()) return;
  const auto [key, begin, end] = items[random() % items.size()];
  const Item other = items[random() % items.size()];
  switch (random() % 6) {
    case 0:  // Drop it, with a comma on one side.
      json.erase(key, end - key + (json[end] == ',' ? 1 : 0));
      if (const std::size_t last = json.find_last_not_of(" \t\r\n", key - 1);
          last < key && json[last] == ',' && json.find_first_of("]}", key) == key) {
        json.erase(last, 1);
      }
      break;
    case 1:  // Repeat it.
      json.insert(end, ',' + json.substr(key, end - key));
      break;
    case 2:  // Give it a neighbour from elsewhere.
      if ((key == begin) != (other.key == other.begin)) break;
      json.insert(end, ',' + json.substr(other.key, other.end - other.key));
      break;
    case 3:
      json.replace(begin, end - begin, json.substr(other.begin, other.end - other.begin));
      break;
    default:
      json.replace(begin, end - begin, pick(awkward_values, random));
  }
}

/// Changes one number, or a few neighbours alike, as in a vector.
void mutate_numbers(std::string& json, std::minstd_rand& random) {
  std::vector<Item> numbers = items_of(json);
  std::erase_if(numbers,
                [&](const Item& item) { return json[item.begin] < '-' || json[item.begin] > '9'; });
  if (numbers.empty()) return;
  const std::size_t last = random() % numbers.size();
  const bool is_vector = numbers[last].key == numbers[last].begin;
  const std::string_view number = pick(is_vector ? awkward_sizes : awkward_counts, random);
  const std::size_t count = is_vector ? 1 + random() % 3 : 1;
  for (std::size_t i = 0; i < std::min(count, last + 1); ++i) {
    const Item& item = numbers[last - i];
    json.replace(item.begin, item.end - item.begin, number);
  }
}

void mutate_data_uri(std::string& json, std::minstd_rand& random) {
  std::vector<Item> uris = items_of(json);
  std::erase_if(uris,
                [&](const Item& item) { return json.compare(item.begin, 6, "\"data:") != 0; });
  if (uris.empty()) return mutate_value(json, random);
  const auto [key, begin, end] = uris[random() % uris.size()];
  std::string bytes = decode_data_uri(json.substr(begin + 1, end - begin - 2)).value_or("");
  const std::size_t size = bytes.size();
  mutate_bytes(bytes, 0);
  bytes.resize(size);
  json.replace(begin + 1, end - begin - 2, encode_data_uri(bytes));
}

std::string mutated(std::string file, std::minstd_rand& random) {
  Chunks chunks(file);
  switch (random() % 10) {
    case 0:
      mutate_bytes(file, 64);
      return file;
    case 1:
    case 2:
      mutate_bytes(chunks.json, 64);
      break;
    case 3:
    case 4:
      chunks.binary ? mutate_bytes(*chunks.binary, 0) : mutate_data_uri(chunks.json, random);
      break;
    case 5:
    case 6:
      mutate_numbers(chunks.json, random);
      break;
    default:
      mutate_value(chunks.json, random);
  }
  return chunks.file();
}

}  // namespace
}  // namespace gltfaim::fuzz

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size,
                                               std::size_t max_size, unsigned seed) {
  std::minstd_rand random(seed);
  const std::string file = gltfaim::fuzz::mutated({data, data + size}, random);
  return file.copy(reinterpret_cast<char*>(data), max_size);
}
