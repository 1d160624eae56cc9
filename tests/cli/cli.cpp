#include "cli/cli.hpp"

#include <chrono>
#include <cstdlib>
#include <cstring>
#include <sstream>

namespace gltfaim::test {
namespace {

const auto long_ago = std::chrono::file_clock::from_sys(std::chrono::sys_seconds{});

std::string without_echoes(std::string messages, const std::string& rules) {
  std::istringstream lines(rules);
  for (std::string line; !messages.empty() && std::getline(lines, line);) {
    if (line.empty()) continue;
    line += '\n';
    for (auto at = messages.find(line); at != std::string::npos; at = messages.find(line, at)) {
      messages.erase(at, line.size());
    }
  }
  return messages;
}

Json without_turn(const std::string& text, std::size_t index) {
  Json document = Json::parse(text);
  Json& node = document.at("nodes").at(index);
  node.erase("rotation");
  if (node.contains("matrix"))
    node["matrix"].erase(node["matrix"].begin(), node["matrix"].begin() + 12);
  return document;
}

/// What is left of each text once their common start and end, and GLB padding, are removed.
std::pair<std::string, std::string> differing_spans(std::string a, std::string b) {
  for (std::string* text : {&a, &b}) text->erase(text->find_last_not_of(' ') + 1);
  const auto [a_end, b_end] = std::mismatch(a.rbegin(), a.rend(), b.rbegin(), b.rend());
  const auto [a_start, b_start] = std::mismatch(a.begin(), a_end.base(), b.begin(), b_end.base());
  return {{a_start, a_end.base()}, {b_start, b_end.base()}};
}

/// How many characters could not be part of a list of numbers.
std::size_t count_words(const std::string& span) {
  const auto is_word = [](char c) {
    return std::strchr("0123456789+-.eE,:[] \t\r\n", c) == nullptr;
  };
  return static_cast<std::size_t>(std::ranges::count_if(span, is_word));
}

}  // namespace

Cli::Cli() { ::setenv("GLTFAIM", GLTFAIM_PROGRAM, /*replace=*/0); }

Exit Cli::shell(const std::string& command) {
  last = Process(command, dir.path()).wait();
  EXPECT_THAT(last.err, Not(testing::AnyOf(HasSubstr("Sanitizer"), HasSubstr("runtime error:"))));
  return last;
}

void Cli::stage(const Asset& scene, const std::string& rules) const {
  scene.save(dir / "scene.glb");
  write("rules.yaml", rules);
  fs::remove(dir / "out.glb");
}

Exit Cli::attempt(const Asset& scene, const std::string& rules, const std::string& flags) {
  stage(scene, rules);
  fs::remove(dir / "report.json");
  run("apply scene.glb -r rules.yaml -o out.glb --report report.json " + flags);
  last.err = without_echoes(last.err, rules);
  return last;
}

Asset Cli::apply(const Asset& scene, const std::string& rules) {
  if (attempt(scene, rules).status != 0) {
    throw std::runtime_error(rules.substr(0, 500) + testing::PrintToString(last));
  }
  return load("out.glb");
}

void Cli::expect_refused(const Asset& scene, const std::string& rules, const Words& words) {
  EXPECT_THAT(attempt(scene, rules), exits(2, words)) << rules;
  EXPECT_FALSE(exists("out.glb")) << rules;
}

void Cli::expect_settled() {
  ASSERT_THAT(run("apply out.glb -r rules.yaml -o again.glb"), exits(0));
  EXPECT_TRUE(read("again.glb") == read("out.glb")) << "a second run changed:\n" << last.out;
}

Words Cli::files_in(const fs::path& folder) const {
  Words names;
  for (const auto& [name, hash] : snapshot(dir / folder)) names.push_back(name);
  return names;
}

void Cli::age(const fs::path& file) const { fs::last_write_time(dir / file, long_ago); }

bool Cli::is_aged(const fs::path& file) const {
  return fs::last_write_time(dir / file) == long_ago;
}

testing::Matcher<Exit> exits(int status, const Words& words) {
  std::vector<testing::Matcher<Exit>> parts{testing::Field("status", &Exit::status, status)};
  for (const std::string& word : words) {
    parts.emplace_back(testing::Field("stderr", &Exit::err, HasSubstr(word)));
  }
  return testing::AllOfArray(parts);
}

testing::Matcher<Exit> warns(Words words) {
  words.emplace_back("warning");
  return exits(0, words);
}

testing::Matcher<Exit> has_no_warning() { return testing::AllOf(exits(0), Not(warns())); }

std::string rule(const std::string& mode, const std::string& source, const std::string& target,
                 const std::string& keys) {
  return fmt::format("- {{source: {}, target: {}, mode: {}{}{}}}\n", source, target, mode,
                     keys.empty() ? "" : ", ", keys);
}

std::string look_at(const std::string& keys) { return rule("look-at", "A", "T", keys); }
std::string align_normal(const std::string& keys) { return rule("align-normal", "A", "T", keys); }
std::string turn_toward(const std::string& keys) { return rule("turn-toward", "A", "T", keys); }

std::string yaml(const Vec3& vector) {
  return fmt::format("[{}, {}, {}]", vector.x, vector.y, vector.z);
}

Asset aiming(const Vec3& target_world, Node source, std::optional<Node> parent) {
  Asset scene;
  if (parent) {
    parent->name = "P";
    source.parent = scene.add(*parent);
  }
  source.name = "A";
  scene.add(source);
  scene.add({.name = "T", .at = target_world});
  return scene;
}

testing::AssertionResult differ_only_in_turn(const std::string& before, const std::string& after,
                                             std::size_t node) {
  const Container old_file = Container::of(before);
  const Container new_file = Container::of(after);
  if (old_file.chunks != new_file.chunks) return testing::AssertionFailure() << "chunks differ";

  const auto [removed, added] = differing_spans(old_file.json, new_file.json);
  const Json old_node = Json::parse(old_file.json).at("nodes").at(node);
  const bool edited_in_place = old_node.contains("rotation") || old_node.contains("matrix");
  const bool is_confined =
      edited_in_place ? count_words(removed + added) == 0
                      : removed.empty() && count_words(added) == count_words("\"rotation\"");
  if (is_confined && without_turn(old_file.json, node) == without_turn(new_file.json, node)) {
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure()
         << "'" << removed.substr(0, 300) << "' became '" << added.substr(0, 300) << "'";
}

}  // namespace gltfaim::test
