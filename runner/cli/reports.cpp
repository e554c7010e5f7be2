#include "runner/cli/reports.hpp"

#include <algorithm>
#include <iostream>

#include "runner/base/error.hpp"
#include "runner/base/log.hpp"
#include "runner/base/text.hpp"
#include "runner/cli/destination.hpp"
#include "runner/course/gradebook.hpp"
#include "runner/report/csv.hpp"
#include "runner/report/feedback.hpp"
#include "runner/report/gradescope.hpp"
#include "runner/report/html.hpp"
#include "runner/report/json.hpp"
#include "runner/report/junit.hpp"
#include "runner/report/output_file.hpp"
#include "runner/report/source_tree.hpp"
#include "runner/report/template.hpp"
#include "runner/report/terminal.hpp"

namespace gavel::cli {
namespace {

struct Format {
  const char* option;
  const char* help;
  void (*write)(std::ostream&, const Results&);
  const char* mark;  // by which an earlier one is known
};

constexpr std::array kFormats{
    Format{"json", "write the results as JSON", write_json_report, R"("format":)"},
    Format{"csv", "write a table of scores, with a row for each contestant", write_csv_report, "contestant,id,"},
    Format{"junit", "write the results as JUnit XML", write_junit_report, R"(<testsuites name="gavel")"},
    Format{"html", "write a report for the browser, as one file", write_html_report,
           "default-src 'none'; img-src data:"},
    Format{"scoreboard", "write the ranking alone, as a page with no source and no test", write_scoreboard_page,
           "default-src 'none'; img-src data:"},
};

// The options given that name a file, and are not in that table.
std::vector<std::string> other_files(const Invocation& invocation) {
  std::vector<std::string> options{"gradebook", "moodle-feedback"};
  if (is_gradescope_file(invocation.text("gradescope"))) options.emplace_back("gradescope");
  std::erase_if(options, [&](const std::string& option) { return !invocation.has(option); });
  return options;
}

void write_gradebooks(const fs::path& path, const Results& results, const ReportedCourse& course) {
  for (std::size_t list = 0; list < course.enrolment->lists().size(); ++list) {
    const Sheet sheet = fill_gradebook(course.file, *course.enrolment, list, results);
    write_report(path_for_roster(path, *course.enrolment, list), [&](std::ostream& out) { write_sheet(out, sheet); });
  }
}

// The option that asks for each place.
std::map<fs::path, std::string> destinations(const Invocation& invocation) {
  std::map<fs::path, std::string> places;
  for (const Option& option : report_options()) {
    if (!invocation.has(option.name)) continue;
    const std::string path = invocation.text(option.name);
    const auto [place, is_new] = places.emplace(destination_of(path), option.name);
    if (is_new) continue;
    throw InputError("--" + place->second + " and --" + option.name + " cannot both write to " +
                     (place->first == "-" ? "stdout" : path));
  }
  return places;
}

}  // namespace

Options report_options() {
  Options options;
  for (const Format& format : kFormats) options.push_back({format.option, "FILE", format.help});
  return options + Options{{"feedback", "DIR", "write a page for each contestant, to hand out"},
                           {"gradebook", "FILE", "write the roster with the marks filled in, to upload"},
                           {"moodle-feedback", "FILE", "write those pages as the zip that Moodle takes in bulk"},
                           {"gradescope", "DIR",
                            "write Gradescope's results.json for each contestant; for one, this may be the file"},
                           {"sources", "DIR", "write the graded sources as JPlag and Dolos take them"}};
}

bool shows_evidence(const Invocation& invocation) {
  return invocation.has("html") || invocation.has("feedback") || invocation.has("moodle-feedback");
}

void prepare_reports(const Invocation& invocation, std::span<const Problem> problems, GradeOptions& options) {
  if (invocation.has("feedback")) require_writable_folder(invocation.text("feedback"));
  for (const Format& format : kFormats) {
    const auto is_earlier = [&](std::string_view start) { return contains(start, format.mark); };
    if (invocation.has(format.option)) require_destination(invocation, format.option, problems, is_earlier);
  }
  if (invocation.has("sources")) require_source_folder(invocation.text("sources"));
  if (invocation.has("gradescope") && !is_gradescope_file(invocation.text("gradescope")))
    require_writable_folder(invocation.text("gradescope"));
  for (const std::string& option : other_files(invocation))
    require_destination(invocation, option, problems, [](std::string_view /*start*/) { return true; });
  destinations(invocation);
  options.evidence = shows_evidence(invocation);
  // A broken installation should show now, and not after the grading.
  if (options.evidence) Templates().head.render(frame_view({}));
  // The terminal shows the exchange.
  options.evidence |=
      std::ranges::any_of(problems, [](const Problem& problem) { return problem.interactor.has_value(); });
}

void require_reports_fit(const Invocation& invocation, const Intake& intake, const ReportedCourse& course) {
  for (const Format& format : kFormats) {
    if (invocation.has(format.option)) require_no_submission(invocation, format.option, intake.submissions);
  }
  for (const std::string& option : other_files(invocation))
    require_no_submission(invocation, option, intake.submissions);
  if (invocation.has("moodle-feedback")) require_moodle_ids(*course.enrolment);
  if (invocation.has("gradebook")) {
    require_gradebook(course.file, *course.enrolment);
    for (std::size_t list = 0; list < course.enrolment->lists().size(); ++list) {
      Invocation one = invocation;
      one.values["gradebook"] = path_for_roster(invocation.text("gradebook"), *course.enrolment, list);
      require_destination(one, "gradebook", {}, {});
    }
  }
  std::set<NameAndId> people;
  for (const Submission& one : intake.submissions) people.emplace(one.contestant, one.id);
  for (const Missing& one : intake.missing) people.emplace(one.contestant, one.id);
  if (people.size() > 1 && is_gradescope_file(invocation.text("gradescope"))) {
    throw InputError(invocation.text("gradescope") +
                     ": Gradescope's results.json is for one contestant, and there are " +
                     std::to_string(people.size()) + "; name a folder");
  }
}

void write_reports(const Invocation& invocation, const Results& results, const ReportedCourse& course) {
  const std::map<fs::path, std::string> places = destinations(invocation);
  std::vector<std::string> faults;
  const auto attempt = [&](const auto& write) {
    try {
      write();
    } catch (const std::runtime_error& error) {
      faults.emplace_back(error.what());
    }
  };
  const auto write_formats = [&](bool to_stdout) {
    for (const Format& format : kFormats) {
      const std::string path = invocation.text(format.option);
      if (path.empty() || (destination_of(path) == "-") != to_stdout) continue;
      attempt([&] { write_report(to_stdout ? "-" : path, [&](std::ostream& out) { format.write(out, results); }); });
    }
  };

  // Files come first, since a reader of stdout that leaves early, such as `head`, ends this program.
  write_formats(false);
  if (invocation.has("feedback")) {
    const fs::path folder = invocation.text("feedback");
    std::vector<std::string> taken;
    for (const auto& [place, option] : places) {
      if (place.parent_path() == destination_of(folder)) taken.push_back(place.filename());
    }
    attempt([&] { write_feedback(folder, results, taken); });
  }
  const auto if_asked = [&](const char* option, const std::function<void(const fs::path&)>& write) {
    if (invocation.has(option)) attempt([&] { write(invocation.text(option)); });
  };
  if_asked("sources", [&](const fs::path& path) { write_sources(path, results); });
  if_asked("moodle-feedback", [&](const fs::path& path) { write_moodle_feedback(path, *course.enrolment, results); });
  if_asked("gradescope", [&](const fs::path& path) { write_gradescope(path, results); });
  if_asked("gradebook", [&](const fs::path& path) { write_gradebooks(path, results, course); });
  write_formats(true);
  if (places.contains("-")) {
    std::ranges::for_each(results.warnings, log_warning);
  } else {
    write_terminal_report(std::cout, results, Style::of(STDOUT_FILENO));
  }
  std::cout.flush();
  if (!faults.empty()) throw JudgeError(join(faults, "; "));
}

}  // namespace gavel::cli
