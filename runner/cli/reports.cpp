#include "runner/cli/reports.hpp"

#include <algorithm>
#include <iostream>

#include "runner/base/error.hpp"
#include "runner/base/log.hpp"
#include "runner/base/text.hpp"
#include "runner/cli/destination.hpp"
#include "runner/course/gradebook.hpp"
#include "runner/report/csv.hpp"
#include "runner/report/earlier.hpp"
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
  bool (*is_earlier)(const fs::path&);
};

constexpr std::array kFormats{
    Format{"json", "write the results as JSON", write_json_report, is_json_report},
    Format{"csv", "write a table of scores, with a row for each contestant", write_csv_report, is_csv_report},
    Format{"junit", "write the results as JUnit XML", write_junit_report, is_junit_report},
    Format{"html", "write a report for the browser, as one file", write_html_report, is_html_report},
    Format{"scoreboard", "write the ranking alone, as a page with no source and no test", write_scoreboard_page,
           is_scoreboard_page},
};

// The options given that name a file, and how an earlier report of each is known.
std::map<std::string, IsEarlier> file_options(const Invocation& invocation) {
  std::map<std::string, IsEarlier> options{{"gradebook", is_gradebook}, {"moodle-feedback", is_moodle_feedback}};
  if (is_gradescope_file(invocation.text("gradescope"))) options["gradescope"] = is_gradescope_report;
  for (const Format& format : kFormats) options[format.option] = format.is_earlier;
  std::erase_if(options, [&](const auto& option) { return !invocation.has(option.first); });
  return options;
}

// With several rosters, the option's path stands for a file for each.
void require_for_each_roster(const Invocation& invocation, const std::string& option, const Enrolment& enrolment,
                             const IsEarlier& is_earlier) {
  for (std::size_t list = 0; list < enrolment.lists().size(); ++list) {
    Invocation one = invocation;
    one.values[option] = path_for_roster(invocation.text(option), enrolment, list);
    require_destination(one, option, {}, is_earlier);
  }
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
  for (const auto& [option, is_earlier] : file_options(invocation))
    require_destination(invocation, option, problems, is_earlier);
  if (invocation.has("sources")) require_source_folder(invocation.text("sources"));
  if (invocation.has("gradescope") && !is_gradescope_file(invocation.text("gradescope")))
    require_writable_folder(invocation.text("gradescope"));
  destinations(invocation);
  options.evidence = shows_evidence(invocation);
  // A broken installation should show now, and not after the grading.
  if (options.evidence) Templates().head.render(frame_view({}));
  // The terminal shows the exchange.
  options.evidence |=
      std::ranges::any_of(problems, [](const Problem& problem) { return problem.interactor.has_value(); });
}

void require_reports_fit(const Invocation& invocation, const Intake& intake, const ReportedCourse& course) {
  for (const auto& [option, is_earlier] : file_options(invocation))
    require_no_submission(invocation, option, intake.submissions);
  if (invocation.has("moodle-feedback")) {
    require_moodle_ids(*course.enrolment);
    require_for_each_roster(invocation, "moodle-feedback", *course.enrolment, is_moodle_feedback);
  }
  if (invocation.has("gradebook")) {
    require_gradebook(course.file, *course.enrolment);
    require_for_each_roster(invocation, "gradebook", *course.enrolment, is_gradebook);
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
  bool has_failed = false;
  const auto attempt = [&](const auto& write) {
    try {
      write();
    } catch (const InputError& error) {
      faults.emplace_back(error.what());
    } catch (const std::runtime_error& error) {
      has_failed = true;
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
  if (has_failed) throw JudgeError(join(faults, "; "));
  if (!faults.empty()) throw InputError(join(faults, "; "));
}

}  // namespace gavel::cli
