#include <iostream>

#include "runner/base/error.hpp"
#include "runner/base/locations.hpp"
#include "runner/base/log.hpp"
#include "runner/base/unicode.hpp"
#include "runner/cli/common_options.hpp"
#include "runner/report/style.hpp"

namespace gavel::cli {
namespace {

constexpr std::size_t kNoteIndent = 6;

std::string mark(bool good, const char* yes, const char* no, const Style& style) {
  return style.verdict(good ? Verdict::AC : Verdict::TLE, good ? yes : no);
}

void show_layers(const Sandbox& sandbox, const Style& style) {
  Table table("lll");
  std::vector<Layer> layers = sandbox.layers();
  layers.push_back(sandbox.fixed_addresses());
  for (const Layer& layer : layers) {
    table.add({layer.name, mark(layer.in_force, "in force", "off", style), printable(layer.detail)},
              layer.in_force ? "" : style.paragraph("Without it: " + layer.cost, kNoteIndent));
  }
  std::cout << style.bold("Sandbox") << '\n' << table.render(2) << std::endl;
}

// Each language that is found is also tried: its example is built and run in the sandbox.
void show_languages(Sandbox& sandbox, Builder& builder, const Style& style) {
  const std::vector<Language>& languages = builder.languages().all();
  std::vector<std::pair<std::string, std::string>> findings(languages.size());
  sandbox.for_each(languages.size(), [&](Box& box, std::size_t index) {
    const Language& language = languages[index];
    const char* trouble = "missing";
    try {
      const Toolchain& toolchain = builder.toolchain(language);
      trouble = "broken";
      builder.require_working(box, language);
      findings[index] = {mark(true, "works", "", style), toolchain_version(language, toolchain)};
    } catch (const JudgeError& error) {
      const std::string_view message = error.what();
      findings[index] = {mark(false, "", trouble, style), std::string(message.substr(message.find(": ") + 2))};
    }
  });
  Table table("llll");
  for (std::size_t i = 0; i < languages.size(); ++i) {
    table.add({printable(languages[i].name), printable(languages[i].extensions.front()), findings[i].first,
               printable(findings[i].second)});
  }
  std::cout << style.bold("Languages") << '\n' << table.render(2) << '\n';
}

ExitCode run_doctor(const Invocation& invocation) {
  const Style style = Style::of(STDOUT_FILENO);
  const SandboxOptions options = read_engine_options(invocation, std::min<std::size_t>(usable_cores(), 4)).sandbox;
  Builder builder(Languages::standard(invocation.text("languages")), cache_folder());
  Sandbox sandbox(options);
  show_layers(sandbox, style);
  show_languages(sandbox, builder, style);

  Table table("ll");
  table.add({"usable cores", std::to_string(usable_cores())});
  table.add({"cache", printable(cache_folder().native())});
  table.add({"your language table", printable((config_folder() / "languages.yaml").native())});
  std::cout << style.bold("This machine") << '\n' << table.render(2) << std::flush;
  if (options.confine) sandbox.require_confinement();
  return kDone;
}

}  // namespace

Subcommand doctor_command() {
  return {.name = "doctor",
          .summary = "show the isolation in force and the languages that work",
          .description =
              "Shows which layers of the sandbox are in force, why any is not and what that costs, and\n"
              "tries each language. Exits with 3 if gavel would refuse to grade here.",
          .examples = {"gavel doctor"},
          .options = engine_options(),
          .run = run_doctor};
}

}  // namespace gavel::cli
