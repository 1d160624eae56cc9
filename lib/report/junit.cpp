#include "report/junit.hpp"

#include <fmt/format.h>

#include "core/text.hpp"
#include "report/results.hpp"

namespace gltfaim {
namespace {

/// XML has no way to write most control characters, so they are spelled out.
std::string xml_text(std::string_view raw) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 6> spellings{
      {{"&", "&amp;"},
       {"<", "&lt;"},
       {">", "&gt;"},
       {"\"", "&quot;"},
       {"\uFFFE", "\\ufffe"},
       {"\uFFFF", "\\uffff"}}};
  std::string text = printable(raw);
  for (const auto& [plain, spelled] : spellings) {
    for (std::size_t at = text.find(plain); at != std::string::npos;
         at = text.find(plain, at + 1)) {
      text.replace(at, plain.size(), spelled);
    }
  }
  return text;
}

struct Tally {
  std::size_t tests = 0;
  std::size_t failures = 0;
  std::size_t errors = 0;
  std::size_t skipped = 0;

  [[nodiscard]] std::string attributes() const {
    return fmt::format(R"(tests="{}" failures="{}" errors="{}" skipped="{}")", tests, failures,
                       errors, skipped);
  }
};

class Suite {
 public:
  Suite(const SceneResult& scene, bool is_check) : name_(xml_text(scene.input.native())) {
    add_scene(scene);
    for (const NodeResult& node : scene.nodes) add_node(node, is_check);
  }

  [[nodiscard]] std::string xml() const {
    return fmt::format("  <testsuite name=\"{}\" {}>\n{}  </testsuite>\n", name_,
                       tally.attributes(), cases_);
  }

  Tally tally;

 private:
  void add_case(std::string_view name, std::string_view body) {
    ++tally.tests;
    cases_ += fmt::format("    <testcase classname=\"{}\" name=\"{}\">{}</testcase>\n", name_,
                          xml_text(name), body);
  }

  void add_scene(const SceneResult& scene) {
    const Severity gravest = scene.verdict == Verdict::failed ? Severity::error : Severity::warning;
    std::string first;
    std::string all;
    for (const Diagnostic& diagnostic : scene.diagnostics) {
      if (first.empty() && diagnostic.severity == gravest) first = xml_text(diagnostic.message);
      all += xml_text(headline(diagnostic)) + '\n';
      if (!diagnostic.hint.empty()) all += "  hint: " + xml_text(diagnostic.hint) + '\n';
    }
    if (scene.status != SceneStatus::failed) {
      return add_case("scene", all.empty() ? all : fmt::format("<system-err>{}</system-err>", all));
    }
    ++(gravest == Severity::error ? tally.errors : tally.failures);
    add_case("scene", fmt::format(R"(<{0} message="{1}">{2}</{0}>)",
                                  gravest == Severity::error ? "error" : "failure", first, all));
  }

  void add_node(const NodeResult& node, bool is_check) {
    std::string body;
    if (is_check && node.changed) {
      ++tally.failures;
      body = fmt::format(R"(<failure message="{}">rule {}</failure>)",
                         xml_text(describe_change(node, true)), xml_text(node.rule));
    } else if (node.status == NodeStatus::skipped) {
      ++tally.skipped;
      body = "<skipped/>";
    }
    add_case(trim(fmt::format("{} (node {})", node.name, node.index)), body);
  }

  std::string name_;
  std::string cases_;
};

}  // namespace

std::string junit_report(std::span<const SceneResult> results, bool is_check) {
  Tally total;
  std::string suites;
  for (const SceneResult& scene : results) {
    const Suite suite(scene, is_check);
    suites += suite.xml();
    for (const auto count : {&Tally::tests, &Tally::failures, &Tally::errors, &Tally::skipped}) {
      total.*count += suite.tally.*count;
    }
  }
  return fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"gltfaim\" "
      "{}>\n{}</testsuites>\n",
      total.attributes(), suites);
}

}  // namespace gltfaim
