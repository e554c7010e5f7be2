#include "runner/engine/reports.hpp"

#include <algorithm>

#include "runner/base/error.hpp"
#include "runner/base/log.hpp"
#include "runner/base/output_file.hpp"
#include "runner/base/text.hpp"
#include "runner/engine/destination.hpp"
#include "runner/report/csv.hpp"
#include "runner/report/earlier.hpp"
#include "runner/report/feedback.hpp"
#include "runner/report/gradebook.hpp"
#include "runner/report/gradescope.hpp"
#include "runner/report/html.hpp"
#include "runner/report/json.hpp"
#include "runner/report/junit.hpp"
#include "runner/report/source_tree.hpp"
#include "runner/report/template.hpp"

namespace gavel {
namespace {

struct FileReport {
  const char* option;
  const char* help;
  void (*write)(std::ostream&, const Results&);
  bool (*is_earlier)(const fs::path&);
};

constexpr std::array kFileReports{
    FileReport{"json", "write the results as JSON", write_json_report, is_json_report},
    FileReport{"csv", "write a table of scores, with a row for each contestant", write_csv_report, is_csv_report},
    FileReport{"junit", "write the results as JUnit XML", write_junit_report, is_junit_report},
    FileReport{"html", "write a report for the browser, as one file", write_html_report, is_html_report},
    FileReport{"scoreboard", "write the ranking alone, as a page with no source and no test", write_scoreboard_page,
               is_scoreboard_page},
};

// Empty if that report is not asked for.
std::string path_of(const ReportPaths& reports, const std::string& option) {
  return reports.contains(option) ? reports.at(option) : "";
}

// The options given that name a file, and how an earlier report of each is known.
std::map<std::string, IsEarlier> file_options(const ReportPaths& reports) {
  std::map<std::string, IsEarlier> options{{"gradebook", is_gradebook}, {"moodle-feedback", is_moodle_feedback}};
  if (is_gradescope_file(path_of(reports, "gradescope"))) options["gradescope"] = is_gradescope_report;
  for (const FileReport& format : kFileReports) options[format.option] = format.is_earlier;
  std::erase_if(options, [&](const auto& option) { return !reports.contains(option.first); });
  return options;
}

// With several rosters, the option's path stands for a file for each.
void require_for_each_roster(const Destination& report, const std::vector<fs::path>& read, const Enrolment& enrolment,
                             const IsEarlier& is_earlier) {
  for (std::size_t list = 0; list < enrolment.lists().size(); ++list)
    require_destination({report.option, path_for_roster(report.path, enrolment, list)}, read, {}, is_earlier);
}

void write_gradebooks(const fs::path& path, const ReportedCourse& course) {
  for (std::size_t list = 0; list < course.enrolment->lists().size(); ++list) {
    const Sheet& sheet = course.gradebooks.at(list);
    write_report(path_for_roster(path, *course.enrolment, list), [&](std::ostream& out) { write_sheet(out, sheet); });
  }
}

// The option that asks for each place.
std::map<fs::path, std::string> destinations(const ReportPaths& reports) {
  std::map<fs::path, std::string> places;
  for (const Option& option : report_options()) {
    if (!reports.contains(option.name)) continue;
    const std::string path = path_of(reports, option.name);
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
  for (const FileReport& format : kFileReports) options.push_back({format.option, "FILE", format.help});
  return options + Options{{"feedback", "DIR", "write a page for each contestant, to hand out"},
                           {"gradebook", "FILE", "write the roster with the marks filled in, to upload"},
                           {"moodle-feedback", "FILE", "write the feedback pages as the zip that Moodle takes in bulk"},
                           {"gradescope", "DIR",
                            "write Gradescope's results.json for each contestant; for one, this may be the file"},
                           {"sources", "DIR", "write the graded sources as JPlag and Dolos take them"}};
}

bool shows_evidence(const ReportPaths& reports) {
  return reports.contains("html") || reports.contains("feedback") || reports.contains("moodle-feedback");
}

bool shows_small_inputs(const ReportPaths& reports) {
  return shows_evidence(reports) || reports.contains("json") || reports.contains("gradebook") ||
         reports.contains("gradescope");
}

bool needs_roster(const ReportPaths& reports) {
  return reports.contains("gradebook") || reports.contains("moodle-feedback");
}

bool takes_stdout(const ReportPaths& reports) { return destinations(reports).contains("-"); }

void require_report_paths(const ReportPaths& reports, const std::vector<fs::path>& read,
                          std::span<const Problem> problems) {
  if (reports.contains("feedback")) require_writable_folder(path_of(reports, "feedback"));
  for (const auto& [option, is_earlier] : file_options(reports))
    require_destination({option, reports.at(option)}, read, problems, is_earlier);
  if (reports.contains("sources")) require_source_folder(path_of(reports, "sources"));
  if (reports.contains("gradescope") && !is_gradescope_file(path_of(reports, "gradescope")))
    require_writable_folder(path_of(reports, "gradescope"));
  destinations(reports);
  // A broken installation should show now, and not after the grading.
  if (shows_evidence(reports)) Templates().head.render(frame_view({}));
}

void require_reports_fit(const ReportPaths& reports, const std::vector<fs::path>& read, const Intake& intake,
                         const ReportedCourse& course) {
  for (const auto& [option, is_earlier] : file_options(reports))
    require_no_submission({option, reports.at(option)}, intake.submissions);
  if (reports.contains("moodle-feedback")) {
    require_moodle_ids(*course.enrolment);
    require_for_each_roster({"moodle-feedback", reports.at("moodle-feedback")}, read, *course.enrolment,
                            is_moodle_feedback);
  }
  if (reports.contains("gradebook")) {
    require_gradebook(course.file, *course.enrolment);
    require_for_each_roster({"gradebook", reports.at("gradebook")}, read, *course.enrolment, is_gradebook);
  }
  std::set<NameAndId> people;
  for (const Submission& one : intake.submissions) people.emplace(one.contestant, one.id);
  for (const Missing& one : intake.missing) people.emplace(one.contestant, one.id);
  if (people.size() > 1 && is_gradescope_file(path_of(reports, "gradescope"))) {
    throw InputError(path_of(reports, "gradescope") +
                     ": Gradescope's results.json is for one contestant, and there are " +
                     std::to_string(people.size()) + "; name a folder");
  }
}

void write_reports(const ReportPaths& reports, const Results& results, const ReportedCourse& course) {
  const std::map<fs::path, std::string> places = destinations(reports);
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
    for (const FileReport& format : kFileReports) {
      const std::string path = path_of(reports, format.option);
      if (path.empty() || (destination_of(path) == "-") != to_stdout) continue;
      attempt([&] { write_report(to_stdout ? "-" : path, [&](std::ostream& out) { format.write(out, results); }); });
    }
  };

  // Files come first, since a reader of stdout that leaves early, such as `head`, ends this program.
  write_formats(false);
  if (reports.contains("feedback")) {
    const fs::path folder = path_of(reports, "feedback");
    std::vector<std::string> taken;
    for (const auto& [place, option] : places) {
      if (place.parent_path() == destination_of(folder)) taken.push_back(place.filename());
    }
    attempt([&] { write_feedback(folder, results, taken); });
  }
  const auto if_asked = [&](const char* option, const std::function<void(const fs::path&)>& write) {
    if (reports.contains(option)) attempt([&] { write(path_of(reports, option)); });
  };
  if_asked("sources", [&](const fs::path& path) { write_sources(path, results); });
  if_asked("moodle-feedback", [&](const fs::path& path) { write_moodle_feedback(path, *course.enrolment, results); });
  if_asked("gradescope", [&](const fs::path& path) { write_gradescope(path, results); });
  if_asked("gradebook", [&](const fs::path& path) { write_gradebooks(path, course); });
  write_formats(true);
  if (has_failed) throw JudgeError(join(faults, "; "));
  if (!faults.empty()) throw InputError(join(faults, "; "));
}

}  // namespace gavel
