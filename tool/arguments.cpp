#include "arguments.hpp"

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include "core/error.hpp"
#include "core/text.hpp"
#include "rules/keys.hpp"
#include "rules/values.hpp"

namespace gltfaim::tool {
namespace {

struct CommandText {
  const char* name;
  const char* purpose;
  const char* examples;
};

constexpr std::array<CommandText, 5> commands{{
    {"apply", "Turn nodes as the rules say, and write the scene",
     "  gltfaim apply scene.glb -r rules.yaml -o fixed.glb\n"
     "  gltfaim apply scene.glb --source 'Spot*' --target Statue --mode look-at --at center "
     "--in-place\n"
     "  gltfaim apply assets -r rules.yaml --out-dir build/assets\n"},
    {"check", "Fail if apply would change anything; write no scene",
     "  gltfaim check assets -r rules.yaml --report orientation.xml\n"},
    {"list", "Show the nodes: their kinds, positions, axes and clips",
     "  gltfaim list scene.glb\n"
     "  gltfaim list scene.glb --source '{kind: light}' --json\n"},
    {"preview", "Draw the scene before and after, as a PNG",
     "  gltfaim preview scene.glb -r rules.yaml -o preview.png\n"
     "  gltfaim preview scene.glb -r rules.yaml -o shot.png --camera Camera\n"},
    {"schema", "Print the JSON Schema of rule files, for editors",
     "  gltfaim schema > gltfaim.schema.json\n"},
}};

constexpr std::array key_headings{"Keys of every mode, for one rule without a file",
                                  "Keys of look-at and turn-toward", "Keys of align-normal",
                                  "Keys of turn-toward"};

/// Wraps each description to its column.
class Formatter final : public CLI::Formatter {
 public:
  Formatter() { column_width(column); }

  std::string make_option_opts(const CLI::Option* option) const override {
    return option->get_option_text().empty() ? "" : " " + option->get_option_text();
  }

  std::string make_option_desc(const CLI::Option* option) const override {
    std::string text;
    std::size_t line_start = 0;
    for (const std::string_view word : split(option->get_description(), ' ')) {
      const bool is_full = text.size() - line_start + word.size() >= line_width - column;
      if (!text.empty()) text += is_full ? '\n' : ' ';
      if (is_full) line_start = text.size();
      text += word;
    }
    return text;
  }

 private:
  static constexpr std::size_t column = 30;
  static constexpr std::size_t line_width = 100;
};

/// Lets `--contact` stand alone, which a parser cannot tell from `--contact scene.glb`.
void complete_switches(std::vector<std::string>& words) {
  constexpr std::array<std::string_view, 6> values{"true", "false", "yes", "no", "on", "off"};
  for (std::size_t i = 0; i < words.size() && words[i] != "--"; ++i) {
    const auto is_it = [&](const Key& key) {
      return key.is_switch() && words[i] == fmt::format("--{}", key.name);
    };
    const bool has_value = i + 1 < words.size() && find_word(words[i + 1], values);
    if (!has_value && std::ranges::any_of(rule_keys(), is_it)) words[i] += "=true";
  }
}

class Parser {
 public:
  Parser()
      : app_("gltfaim aims and aligns nodes in glTF scenes, and changes no other byte.",
             "gltfaim") {
    app_.formatter(std::make_shared<Formatter>());
    app_.set_help_flag("-h,--help", "Show this help");
    app_.set_version_flag("--version", "gltfaim " GLTFAIM_VERSION, "Show the version");
    app_.require_subcommand(0, 1);
    add_verbosity(app_);
    app_.footer(fmt::format(
        "Examples:\n{}\n'gltfaim COMMAND --help' lists a command's options and the rule keys.\n"
        "Exit status: 0 done; 1 check found a violation, or --strict met a warning; 2 any error.",
        commands[0].examples));
    for (std::size_t i = 0; i < commands.size(); ++i) {
      CLI::App* command =
          app_.add_subcommand(commands.at(i).name, commands.at(i).purpose)->group("Commands");
      command->footer(fmt::format("Examples:\n{}", commands.at(i).examples));
      // Only the command that is named pays for its options.
      command->preparse_callback(
          [this, command, i](std::size_t) { set_up(*command, static_cast<Command>(i)); });
    }
  }

  std::variant<Arguments, Reply> parse(std::vector<std::string> words) {
    complete_switches(words);
    try {
      app_.parse(std::vector(words.rbegin(), words.rend()));
    } catch (const CLI::CallForHelp&) {
      return Reply{app_.help()};
    } catch (const CLI::CallForVersion& version) {
      return Reply{fmt::format("{}\n", version.what())};
    } catch (const CLI::ExtrasError&) {
      refuse_unknown(app_.remaining(true).front());
    } catch (const CLI::ParseError& error) {
      refuse(error.what());
    }
    if (command_ == nullptr) refuse("no command is given");
    if (arguments_.command <= Command::check) check_batch();
    return std::move(arguments_);
  }

 private:
  [[noreturn]] void refuse(const std::string& message, std::string hint = {}) const {
    if (hint.empty())
      hint = fmt::format("see 'gltfaim {}--help'",
                         command_ == nullptr ? "" : command_->get_name() + ' ');
    throw Error("gltfaim", message, hint);
  }

  [[noreturn]] void refuse_unknown(const std::string& word) const {
    std::vector<std::string> known;
    if (command_ == nullptr) {
      std::ranges::transform(commands, std::back_inserter(known), &CommandText::name);
    } else {
      for (const CLI::Option* option : command_->get_options()) known.push_back(option->get_name());
    }
    const char* kind = word.starts_with('-') ? "unknown option"
                       : command_ == nullptr ? "unknown command"
                                             : "unexpected argument";
    refuse(fmt::format("{} '{}'", kind, word),
           did_you_mean(word.substr(0, word.find('=')),
                        std::vector<std::string_view>(known.begin(), known.end())));
  }

  void check_batch() const {
    const Arguments& given = arguments_;
    if (given.scenes.empty() && given.files_from.empty()) refuse("no scene is given");
    if (given.rule_files.empty() && given.rule_flags.empty()) {
      refuse("no rule is given", "add -r FILE, or --source, --target and --mode");
    }
    if (given.command == Command::check) return;
    const Destination& to = given.destination;
    const std::array choices{!to.file.empty(), !to.folder.empty(), to.in_place, is_dry_run_};
    if (std::ranges::count(choices, true) != 1)
      refuse("give exactly one of -o, --out-dir, --in-place and --dry-run");
    if (!given.depfile.empty() && to.file.empty() && to.folder.empty())
      refuse("--depfile needs -o or --out-dir");
  }

  /// An option with one value, which `read` gets as typed.
  CLI::Option* add_value(const std::string& names, const std::string& placeholder,
                         const std::string& help, std::function<void(const std::string&)> read) {
    return command_->add_option(names, help)
        ->each(std::move(read))
        ->expected(1)
        ->option_text(placeholder)
        ->group(group_);
  }

  CLI::Option* add_path(const std::string& names, const std::string& placeholder,
                        const std::string& help, fs::path& path) {
    return add_value(names, placeholder, help, [&path](const std::string& text) { path = text; });
  }

  CLI::Option* add_paths(const std::string& names, const std::string& placeholder,
                         const std::string& help, std::vector<fs::path>& paths) {
    const auto add = [&paths](const std::string& text) { paths.emplace_back(text); };
    return add_value(names, placeholder, help, add)->take_all();
  }

  void add_number(const std::string& name, const std::string& placeholder, const std::string& help,
                  double& number) {
    add_value(name, placeholder, fmt::format("{} (default: {})", help, number),
              [=, this, &number](const std::string& text) {
                number = parse_number(text).value_or(-1);
                if (number < 0)
                  refuse(fmt::format("{} takes a number from 0 up, not '{}'", name, text));
              });
  }

  void add_switch(const std::string& names, const std::string& help, bool& value) {
    command_->add_flag(names, value, help)->group(group_);
  }

  void add_verbosity(CLI::App& app) {
    app.add_flag("-q,--quiet", arguments_.quiet, "Print errors only");
    app.add_flag("-v,--verbose", arguments_.verbose, "Also log each step, on stderr");
  }

  void add_rules() {
    group_ = "Rules";
    add_paths("-r,--rules", "FILE", "A YAML or JSON rule file; may repeat", arguments_.rule_files);
    add_switch("--strict", "Exit with 1 on a warning, and write nothing for that scene",
               arguments_.options.strict);
    add_paths("--allow-read", "DIR", "Also read buffers and images below this folder; may repeat",
              arguments_.options.allow_read);
  }

  void add_rule_keys() {
    for (const Key& key : rule_keys()) {
      group_ = key_headings.at(static_cast<std::size_t>(key.group));
      const std::string fallback =
          key.fallback.empty() ? "" : fmt::format(" (default: {})", key.fallback);
      add_value(fmt::format("--{}", key.name), std::string(key.placeholder),
                std::string(key.help) + fallback, [this, &key](const std::string& text) {
                  arguments_.rule_flags.emplace_back(key.name, text);
                });
    }
  }

  void add_output() {
    Destination& to = arguments_.destination;
    group_ = "Output (give one of the first four)";
    add_path("-o,--output", "FILE", "Write here; .gltf, .glb or .vrm picks the container", to.file);
    add_path("--out-dir", "DIR", "Write into this folder; a folder's tree is mirrored", to.folder);
    add_switch("--in-place", "Replace each scene", to.in_place);
    add_switch("--dry-run", "Only say what would change", is_dry_run_);
    add_value("--resources", "copy|reference",
              "Copy buffers and images beside the output, or point its URIs at the originals "
              "(default: copy)",
              [this](const std::string& text) {
                if (text != "copy" && text != "reference")
                  refuse(fmt::format("--resources takes copy or reference, not '{}'", text));
                arguments_.options.reference_resources = text == "reference";
              });
    add_path("--depfile", "FILE", "Write what each output depends on, for Make or Ninja",
             arguments_.depfile);
  }

  [[nodiscard]] static std::optional<int> parse_count(std::string_view text) {
    const double number = parse_number(text).value_or(0);
    return number >= 1 && number <= 1e9 && number == std::floor(number)
               ? std::optional(static_cast<int>(number))
               : std::nullopt;
  }

  void add_batch() {
    group_ = "Batches and reports";
    add_path("--files-from", "FILE", "Read more scenes, one to a line; - is standard input",
             arguments_.files_from);
    add_value("-j,--jobs", "N", "Use at most N threads (default: one for each core)",
              [this](const std::string& text) {
                arguments_.jobs = parse_count(text).value_or(0);
                if (arguments_.jobs == 0)
                  refuse(fmt::format("-j takes a whole number from 1 up, not '{}'", text));
              });
    add_value(
        "--shard", "K/N", "Do only the K-th of N equal shares of the scenes",
        [this](const std::string& text) {
          const std::vector<std::string_view> parts = split(text, '/');
          const int index = parse_count(parts.front()).value_or(0);
          const int count = parse_count(parts.back()).value_or(0);
          if (parts.size() != 2 || index == 0 || index > count)
            refuse(fmt::format("--shard takes K/N, with K from 1 to N, not '{}'", text));
          arguments_.shard = {static_cast<std::size_t>(index - 1), static_cast<std::size_t>(count)};
        });
    add_path("--report", "FILE", "Write the results as JSON, or as JUnit for .xml",
             arguments_.report);
  }

  void set_up(CLI::App& command, Command which) {
    command_ = &command;
    arguments_.command = which;
    add_verbosity(command);
    if (which == Command::schema) return;
    const auto select = [this](const std::string& text) { arguments_.selector = text; };
    if (which <= Command::check) {
      add_paths("SCENE", "", ".gltf, .glb or .vrm files, or folders to search for them",
                arguments_.scenes)
          ->expected(1, -1)
          ->allow_extra_args();
    } else {
      add_paths("SCENE", "", "A .gltf, .glb or .vrm file", arguments_.scenes)->required();
    }

    if (which == Command::list) {
      add_value("--source", "SELECTOR", "Show only the nodes that this matches", select);
      add_switch("--json", "Print JSON", arguments_.json);
      return;
    }
    if (which == Command::preview) {
      add_path("-o,--output", "FILE.png", "Write the picture here", arguments_.destination.file)
          ->required();
      add_value("--camera", "SELECTOR", "Show what this camera sees", select);
    }
    add_rules();
    if (which == Command::check) {
      add_number("--tolerance", "DEGREES", "The largest turn that passes",
                 arguments_.options.tolerance_deg);
      add_number("--distance", "UNITS", "The largest move that passes",
                 arguments_.options.distance);
    }
    if (which == Command::apply) add_output();
    if (which != Command::preview) add_batch();
    add_rule_keys();
  }

  CLI::App app_;
  CLI::App* command_ = nullptr;
  std::string group_ = "Options";
  Arguments arguments_;
  bool is_dry_run_ = false;
};

}  // namespace

std::variant<Arguments, Reply> parse_arguments(std::vector<std::string> words) {
  return Parser().parse(std::move(words));
}

}  // namespace gltfaim::tool
