#include "arguments.hpp"

#include <utility>

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include "core/error.hpp"
#include "core/text.hpp"
#include "usage.hpp"

namespace gltfaim::tool {
namespace {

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

/// Lets a key such as `--contact` stand alone, which CLI11 cannot tell from `--contact scene.glb`.
void complete_switches(std::vector<std::string>& words, std::span<const FlagGroup> keys) {
  constexpr std::array<std::string_view, 6> truths{"true", "false", "yes", "no", "on", "off"};
  const auto is_one_of = [](const auto& known, const std::string& word) {
    return std::ranges::find(known, lower_case(word)) != known.end();
  };
  for (std::size_t i = 0; i < words.size() && words[i] != "--"; ++i) {
    const std::string next = i + 1 < words.size() ? words[i + 1] : "";
    const auto stands_alone = [&](const Flag& key) {
      return key.names == words[i] && is_one_of(key.keywords, "true") &&
             !is_one_of(key.keywords, next) && !is_one_of(truths, next);
    };
    for (const FlagGroup& group : keys) {
      if (std::ranges::any_of(group.flags, stands_alone)) words[i] += "=true";
    }
  }
}

std::string examples_of(const CommandHelp& command) {
  std::string text = "Examples:\n";
  for (const std::string& example : command.examples) {
    text += fmt::format("  gltfaim {} {}\n", command.name, example);
  }
  return text;
}

class Parser {
 public:
  Parser() : app_(fmt::format("gltfaim {}.", program_purpose), "gltfaim") {
    app_.formatter(std::make_shared<Formatter>());
    const std::vector<Flag> built_in = built_in_flags().flags;
    app_.set_help_flag(built_in[0].names, built_in[0].help);
    app_.set_version_flag(built_in[1].names, "gltfaim " GLTFAIM_VERSION, built_in[1].help);
    app_.require_subcommand(0, 1);
    add_flags(app_, common_flags());
    app_.footer(
        fmt::format("{}\n'gltfaim COMMAND --help' lists a command's options and the rule keys.\n"
                    "Exit status: {}",
                    examples_of(commands()[0]), exit_statuses));
    for (const CommandHelp& help : commands()) {
      CLI::App* command = app_.add_subcommand(help.name, help.purpose)->group("Commands");
      command->footer(examples_of(help));
      // Only the command that is named pays for its options.
      command->preparse_callback(
          [this, command, &help](std::size_t) { set_up(*command, help.command); });
    }
  }

  std::variant<Arguments, Reply> parse(std::vector<std::string> words) {
    words_ = std::move(words);
    complete_switches(words_, keys_);
    try {
      app_.parse(std::vector(words_.rbegin(), words_.rend()));
    } catch (const CLI::CallForHelp&) {
      return Reply{app_.help()};
    } catch (const CLI::CallForVersion& version) {
      return Reply{fmt::format("{}\n", version.what())};
    } catch (const CLI::ExtrasError&) {
      refuse_unknown(app_.remaining(true).front());
    } catch (const CLI::ParseError& error) {
      refuse(error.what());
    } catch (const Error& error) {
      if (!error.diagnostic().hint.empty()) throw;
      refuse(error.what());
    }
    if (command_ == nullptr) refuse("no command is given");
    if (arguments_.command <= Command::check) check_batch();
    if (arguments_.command == Command::apply) check_destination();
    if (arguments_.command == Command::preview && arguments_.scenes.empty())
      refuse("no scene is given");
    check_pipes();
    hand_clip_to_rule();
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
      std::ranges::transform(commands(), std::back_inserter(known), &CommandHelp::name);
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
  }

  void check_destination() const {
    const Arguments& given = arguments_;
    const Destination& to = given.batch.destination;
    const std::array choices{!given.output.empty(), !to.folder.empty(), to.in_place,
                             given.is_dry_run};
    if (std::ranges::count(choices, true) != 1)
      refuse("give exactly one of -o, --out-dir, --in-place and --dry-run");
    if (given.depfile.empty()) {
      if (given.batch.depfile) refuse("--depfile-for needs --depfile");
    } else if (to.in_place || given.is_dry_run) {
      refuse("--depfile needs -o or --out-dir");
    } else if (is_pipe(given.output) || std::ranges::any_of(given.scenes, is_pipe)) {
      refuse("--depfile cannot name a scene that is piped in or out");
    }
  }

  void check_pipes() const {
    const Arguments& given = arguments_;
    const auto readers = std::ranges::count_if(given.scenes, is_pipe) +
                         std::ranges::count_if(given.rule_files, is_pipe) +
                         (is_pipe(given.files_from) ? 1 : 0);
    if (readers > 1) refuse("only one input can be -, which is standard input");
    if (std::ranges::count_if(std::array{given.output, given.report, given.depfile}, is_pipe) > 1)
      refuse("only one output can be -, which is standard output");
  }

  /// `--clip` is both an option of `preview` and a rule key. It goes to a rule that makes a clip of
  /// its own, which is one with a `speed` and no `bake`. That clip is then the one that is shown.
  void hand_clip_to_rule() {
    auto& flags = arguments_.rule_flags;
    const auto has = [&](std::string_view key) {
      return std::ranges::any_of(flags, [&](const auto& flag) { return flag.first == key; });
    };
    std::optional<std::string>& clip = arguments_.picture.clip;
    if (clip && has("speed") && !has("bake")) flags.emplace_back("clip", *std::exchange(clip, {}));
  }

  void add_flags(CLI::App& app, const FlagGroup& group) {
    for (const Flag& flag : group.flags) {
      if (app.get_option_no_throw(flag.names) != nullptr) continue;  // See `hand_clip_to_rule`.
      const auto read = [this, store = flag.read](const std::string& text) {
        store(arguments_, text);
      };
      if (flag.is_switch()) {
        app.add_flag_callback(
               flag.names, [read] { read({}); }, flag.help)
            ->group(group.heading);
        continue;
      }
      CLI::Option* option = app.add_option(flag.names, flag.help)->each(read)->expected(1);
      option->option_text(flag.placeholder)->group(group.heading);
      if (flag.count == Flag::Count::required) option->required();
      if (flag.count >= Flag::Count::repeated) option->take_all();
      if (flag.count == Flag::Count::several_words) option->expected(1, -1)->allow_extra_args();
    }
  }

  void set_up(CLI::App& command, Command which) {
    command_ = &command;
    arguments_.command = which;
    add_flags(command, common_flags());
    for (const FlagGroup& group : flags_of(which)) add_flags(command, group);
    if (!takes_rules(which)) return;
    // CLI11 compares each new option with all the others, which is a tenth of a small run.
    const auto is_known = [&](const std::string& word) {
      const CLI::Option* option = command.get_option_no_throw(word);
      return !word.starts_with('-') || (option != nullptr && option != command.get_help_ptr());
    };
    if (std::ranges::all_of(words_, is_known)) return;
    for (const FlagGroup& group : keys_) add_flags(command, group);
  }

  CLI::App app_;
  std::vector<std::string> words_;
  CLI::App* command_ = nullptr;
  std::vector<FlagGroup> keys_ = key_flags();
  Arguments arguments_;
};

}  // namespace

std::variant<Arguments, Reply> parse_arguments(std::vector<std::string> words) {
  return Parser().parse(std::move(words));
}

}  // namespace gltfaim::tool
