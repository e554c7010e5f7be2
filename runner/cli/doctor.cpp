#include <iostream>

#include "runner/base/error.hpp"
#include "runner/base/locations.hpp"
#include "runner/base/log.hpp"
#include "runner/base/unicode.hpp"
#include "runner/cli/common_options.hpp"
#include "runner/engine/doctor.hpp"
#include "runner/report/style.hpp"

namespace gavel::cli {
namespace {

constexpr std::size_t kNoteIndent = 6;

std::string mark(bool good, const char* yes, const char* no, const Style& style) {
  return style.verdict(good ? Verdict::AC : Verdict::TLE, good ? yes : no);
}

void show_layers(const std::vector<Layer>& layers, const Style& style) {
  Table table("lll");
  for (const Layer& layer : layers) {
    table.add({layer.name, mark(layer.in_force, "in force", "off", style), printable(layer.detail)},
              layer.in_force ? "" : style.paragraph("Without it: " + layer.cost, kNoteIndent));
  }
  std::cout << style.bold("Sandbox") << '\n' << table.render(2) << std::endl;
}

void show_languages(const std::vector<LanguageHealth>& languages, const Style& style) {
  using State = LanguageHealth::State;
  Table table("llll");
  for (const auto& [name, extension, state, detail] : languages) {
    table.add({printable(name), printable(extension),
               mark(state == State::works, "works", state == State::broken ? "broken" : "missing", style),
               printable(detail)});
  }
  std::cout << style.bold("Languages") << '\n' << table.render(2) << '\n';
}

ExitCode run_doctor(const Invocation& invocation) {
  const Style style = Style::of(STDOUT_FILENO);
  const Diagnosis found = doctor(read_engine_options(invocation));
  show_layers(found.layers, style);
  show_languages(found.languages, style);

  Table table("ll");
  table.add({"usable cores", std::to_string(usable_cores())});
  table.add({"cache", printable(cache_folder().native())});
  table.add({"your language table", printable((config_folder() / "languages.yaml").native())});
  std::cout << style.bold("This machine") << '\n' << table.render(2) << std::flush;
  found.failure.rethrow();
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
