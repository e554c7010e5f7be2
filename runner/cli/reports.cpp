#include "runner/cli/reports.hpp"

#include <iostream>

#include "runner/report/json.hpp"
#include "runner/report/output_file.hpp"
#include "runner/report/terminal.hpp"

namespace gavel::cli {

Options report_options() { return {{"json", "FILE", "write the results as JSON"}}; }

void prepare_reports(const Invocation& invocation, GradeOptions& /*options*/) {
  if (invocation.has("json")) require_writable(invocation.text("json"));
}

void write_reports(const Invocation& invocation, const Results& results) {
  if (invocation.text("json") != "-") write_terminal_report(std::cout, results, Style::of(STDOUT_FILENO));
  std::cout.flush();
  if (invocation.has("json")) {
    write_report(invocation.text("json"), [&](std::ostream& out) { write_json_report(out, results); });
  }
}

}  // namespace gavel::cli
