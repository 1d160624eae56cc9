#include "commands.hpp"
#include "core/error.hpp"
#include "gltfaim/schema.hpp"

namespace gltfaim::tool {
namespace {

Verdict dispatch(std::vector<std::string> words, Console& console) {
  const std::variant<Arguments, Reply> parsed = parse_arguments(std::move(words));
  if (const auto* reply = std::get_if<Reply>(&parsed)) {
    console.print(reply->text);
    return Verdict::passed;
  }
  const auto& arguments = std::get<Arguments>(parsed);
  console.configure(arguments);
  switch (arguments.command) {
    case Command::list:
      return run_list(arguments, console);
    case Command::infer:
      return run_infer(arguments, console);
    case Command::preview:
      return run_preview(arguments, console);
    case Command::schema:
      console.print(json_schema());
      return Verdict::passed;
    case Command::studio:
      throw Error("gltfaim", "the studio comes with the npm package, and not with this program",
                  "run 'npx gltfaim studio', or 'make studio' in a checkout");
    default:
      return run_apply_or_check(arguments, console);
  }
}

}  // namespace

Verdict run_program(std::vector<std::string> words) {
  Console console;
  Diagnostic fault{.where = "gltfaim"};
  try {
    const Verdict verdict = dispatch(std::move(words), console);
    console.finish();
    return verdict;
  } catch (const Error& error) {
    fault = error.diagnostic();
  } catch (const std::bad_alloc&) {
    fault.message = "out of memory";
  } catch (const std::exception& error) {
    fault.message = error.what();
  }
  console.show({&fault, 1});
  return Verdict::failed;
}

}  // namespace gltfaim::tool
