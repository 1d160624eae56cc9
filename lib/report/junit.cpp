#include <algorithm>
#include <sstream>

#include <fmt/format.h>
#include <pugixml.hpp>

#include "core/text.hpp"
#include "gltfaim/report.hpp"

namespace gltfaim {
namespace {

/// XML has no way to write most control characters, or U+FFFE and U+FFFF, so they are spelled out.
std::string xml_safe(std::string_view raw) {
  std::string text = printable(raw);
  for (const auto& [plain, spelled] : {std::pair{"\uFFFE", "\\ufffe"}, {"\uFFFF", "\\uffff"}}) {
    for (std::size_t at = 0; (at = text.find(plain, at)) != std::string::npos;) {
      text.replace(at, std::string_view(plain).size(), spelled);
    }
  }
  return text;
}

struct Tally {
  std::size_t tests = 0;
  std::size_t failures = 0;
  std::size_t errors = 0;

  void add_to(pugi::xml_node element) const {
    element.append_attribute("tests") = tests;
    element.append_attribute("failures") = failures;
    element.append_attribute("errors") = errors;
  }
};

/// Fills in the `<testsuite>` of one scene.
class Suite {
 public:
  Suite(pugi::xml_node element, const SceneResult& scene, bool is_check)
      : element_(element), name_(xml_safe(scene.input.native())) {
    add_scene(scene);
    for (const NodeResult& node : scene.nodes) add_node(node, is_check);
    element_.append_attribute("name") = name_.c_str();
    tally_.add_to(element_);
    element_.append_attribute("skipped") = skipped_;
  }

  [[nodiscard]] const Tally& tally() const { return tally_; }

 private:
  pugi::xml_node add_case(std::string_view name) {
    ++tally_.tests;
    pugi::xml_node test = element_.append_child("testcase");
    test.append_attribute("classname") = name_.c_str();
    test.append_attribute("name") = xml_safe(name).c_str();
    return test;
  }

  void add_fault(pugi::xml_node test, bool is_error, std::string_view message,
                 const std::string& text) {
    ++(is_error ? tally_.errors : tally_.failures);
    pugi::xml_node fault = test.append_child(is_error ? "error" : "failure");
    fault.append_attribute("message") = xml_safe(message).c_str();
    fault.text() = text.c_str();
  }

  void add_scene(const SceneResult& scene) {
    const Severity gravest = scene.verdict == Verdict::failed ? Severity::error : Severity::warning;
    std::string_view first;
    std::string all;
    for (const auto& [severity, where, message, hint, excerpt] : scene.diagnostics) {
      if (first.empty() && severity == gravest) first = message;
      all += xml_safe(fmt::format("{}: {}: {}", where, name_of(severity), message)) + '\n';
      if (!hint.empty()) all += "  hint: " + xml_safe(hint) + '\n';
    }
    pugi::xml_node test = add_case("scene");
    if (scene.status == SceneStatus::failed) {
      add_fault(test, gravest == Severity::error, first, all);
    } else if (!all.empty()) {
      test.append_child("system-err").text() = all.c_str();
    }
  }

  void add_node(const NodeResult& node, bool is_check) {
    pugi::xml_node test = add_case(trim(fmt::format("{} (node {})", node.name, node.index)));
    if (is_check && node.changed) {
      add_fault(test, false, describe_change(node, true), "rule " + xml_safe(node.rule));
    } else if (node.status == NodeStatus::skipped) {
      ++skipped_;
      test.append_child("skipped");
    }
  }

  pugi::xml_node element_;
  std::string name_;
  Tally tally_;
  std::size_t skipped_ = 0;
};

}  // namespace

std::string junit_report(std::span<const SceneResult> results, bool is_check) {
  pugi::xml_document document;
  pugi::xml_node declaration = document.append_child(pugi::node_declaration);
  declaration.append_attribute("version") = "1.0";
  declaration.append_attribute("encoding") = "UTF-8";
  pugi::xml_node suites = document.append_child("testsuites");
  Tally total;
  for (const SceneResult& scene : results) {
    const Suite suite(suites.append_child("testsuite"), scene, is_check);
    for (const auto count : {&Tally::tests, &Tally::failures, &Tally::errors}) {
      total.*count += suite.tally().*count;
    }
  }
  suites.append_attribute("name") = "gltfaim";
  total.add_to(suites);  // Jenkins' schema allows `skipped` on a suite, but not here.
  std::ostringstream xml;
  document.save(xml, "  ");
  return std::move(xml).str();
}

}  // namespace gltfaim
