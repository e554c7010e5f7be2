#include <iostream>

#include "runner/base/locations.hpp"
#include "runner/base/unicode.hpp"
#include "runner/cli/command.hpp"
#include "runner/store/cache_folder.hpp"

namespace gavel::cli {
namespace {

ExitCode run_cache(const Invocation& invocation) {
  const fs::path cache = cache_folder();
  const Bytes size = size_on_disk(cache);
  if (invocation.has("clear")) clear_cache(cache);
  std::cout << printable(cache.native()) << (invocation.has("clear") ? ": cleared; it held " : ": ") << to_text(size)
            << '\n';
  return kDone;
}

}  // namespace

Subcommand cache_command() {
  return {.name = "cache",
          .summary = "show or clear the stored results and builds",
          .description =
              "Shows where gavel keeps results and builds between runs, and their size. They are capped, and\n"
              "found by content, so clearing them is never needed for a right verdict.",
          .examples = {"gavel cache", "gavel cache --clear"},
          .options = {{"clear", "", "remove them all"}},
          .run = run_cache};
}

}  // namespace gavel::cli
