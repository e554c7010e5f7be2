#include <fmt/core.h>

#include <algorithm>

#include "runner/author/export/comparison.hpp"
#include "runner/author/export/export.hpp"
#include "runner/base/locations.hpp"
#include "runner/model/description.hpp"

namespace gavel {
namespace {

// One C++ string for each line.
std::string string_literal(std::string_view text) {
  std::string literal;
  for (const std::string_view line : split_lines(text)) {
    literal += "\n    \"";
    for (const char c : line) {
      const bool is_escaped = c == '"' || c == '\\' || c == '?';
      literal += c < ' ' || c > '~' ? fmt::format("\\{:03o}", static_cast<unsigned char>(c))
                                    : std::string(is_escaped ? "\\" : "") + c;
    }
    literal += "\\n\"";
  }
  return literal;
}

std::string program_with(const char* name, std::string_view description, bool is_kattis) {
  const std::string text = read_file(data_folder() / "spec" / name, mib(1));
  return replace_all(is_kattis ? text : replace_all(text, "kKattisExits = true", "kKattisExits = false"),
                     " \"@DESCRIPTION@\"", string_literal(description));
}

}  // namespace

std::string description_as_checker(const Task& task, Convention convention) {
  return program_with("checker.cpp", task.checking.description, convention == Convention::kattis);
}

void write_description(const Problem& problem, Format format, const fs::path& folder) {
  if (problem.authoring.descriptions.empty() ||
      problem.authoring.descriptions.front()->kind != InputDescription::Kind::spec)
    return;
  const InputDescription& description = *problem.authoring.descriptions.front();
  description.model();
  const bool is_plain = format == Format::plain;
  const auto program = [&](const char* name) { return program_with(name, description.source, !is_plain); };
  put_file(folder / (is_plain ? "validator.cpp" : "input_validators/input_spec/validator.cpp"),
           program("validator.cpp"));
  put_file(folder / (is_plain ? "generator.cpp" : "generators/input_spec.cpp"), program("generator.cpp"));
  put_file(folder / (is_plain ? "" : "generators") / kSpecName, description.source);
}

}  // namespace gavel
