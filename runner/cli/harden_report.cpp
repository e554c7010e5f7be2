#include "runner/cli/harden_report.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <ostream>

#include "runner/base/unicode.hpp"
#include "runner/judge/execute/task_type.hpp"
#include "runner/model/description.hpp"
#include "runner/model/standings.hpp"

namespace gavel::cli {
namespace {

constexpr std::size_t kHardenColumns = 70;

// "3 / 1 2 3", or its start and its size.
std::string on_one_line(std::string_view text) {
  const std::string line = replace_all(trim(text.substr(0, 4 * kHardenColumns)), "\n", " / ");
  const std::string shown = excerpt(line, kHardenColumns);
  return line.empty()               ? "(nothing)"
         : shown == printable(line) ? shown
                                    : shown + " (" + to_text(Bytes{text.size()}) + ")";
}

std::string score_text(std::optional<double> score) { return score ? to_text(*score) : "?"; }

void write_new_tests(std::ostream& out, const Hardening& found, const Style& style) {
  out << style.bold(plural(found.tests.size(), "new test")) << '\n';
  std::vector<Bytes> assorted;
  for (std::size_t index = 0; index < found.tests.size(); ++index) {
    const Hardening::Test& test = found.tests[index];
    if (test.is_assorted) {
      assorted.push_back(Bytes{test.input.size()});
      continue;
    }
    out << fmt::format("{:4}. {}{}\n", index + 1, on_one_line(test.input),
                       test.groups.empty() ? "" : style.faint("  in " + printable(join(test.groups, ", "))));
    const auto say = [&](const std::string& text) { out << style.faint(style.paragraph(printable(text), 6)); };
    say(test.answer ? "answer: " + on_one_line(*test.answer)
                    : "the reference is too slow to answer it, so it is not written");
    for (const std::string& bound : test.bounds) say("no test had " + bound);
    if (test.slow) say(fmt::format("slower than any test: the reference takes {:.2f} s", test.slow->count()));
    if (test.is_disputed) {
      out << style.paragraph(
          fmt::format("{} of {} fail it, so the reference or the description may be the one at fault", test.submissions,
                      plural(found.accepted, "accepted submission")),
          6);
    }
  }
  if (!assorted.empty()) {
    out << style.paragraph(fmt::format("and {} of up to {} that are not shrunk, for mistakes that nobody has made yet",
                                       assorted.size(), to_text(std::ranges::max(assorted))),
                           6);
  }
  out << '\n';
}

void write_wrong_programs(std::ostream& out, const Problem& problem, const Hardening& found, const Style& style) {
  if (!found.wrong.empty()) {
    Table table("lllrr");
    table.add({style.faint("Contestant"), style.faint("File"), style.faint("Verdict"), style.faint("Score"),
               style.faint("Test")});
    for (const Hardening::WrongSubmission& wrong : found.wrong) {
      const Submission& submission = wrong.submission;
      table.add(
          {with_id(excerpt(submission.contestant, 32), excerpt(submission.id, 32)),
           excerpt(fs::path(submission.path).filename().native(), 32), style.verdict(wrong.failure.verdict),
           score_text(wrong.score) + " → " + score_text(wrong.new_score), std::to_string(wrong.failure.test + 1)},
          style.paragraph(
              "on " + on_one_line(found.tests[wrong.failure.test].input) + ": " + printable(wrong.failure.message), 6));
    }
    out << style.bold("Submissions that the tests accept, and that are wrong") << '\n' << table.render(2) << '\n';
  }
  if (found.mutants.empty()) return;
  out << style.bold("Mutants of " + printable(problem.authoring.reference.value().path.filename().native()) +
                    " that the tests accept, and that are wrong")
      << '\n';
  for (const Hardening::WrongMutant& mutant : found.mutants) {
    out << fmt::format("  line {} ({}): {} on test {}\n", mutant.line.number, mutant.kind,
                       style.verdict(mutant.failure.verdict), mutant.failure.test + 1)
        << style.faint("      - " + excerpt(mutant.line.before, kHardenColumns)) << "\n      + "
        << excerpt(mutant.line.after, kHardenColumns) << '\n';
  }
  out << '\n';
}

void write_splits(std::ostream& out, const Hardening& found, const Style& style) {
  for (const Hardening::Split& split : found.splits) {
    out << style.bold("They disagree on ") << on_one_line(split.input) << '\n';
    for (const Hardening::Side& side : split.sides) {
      std::vector<std::string> names;
      names.reserve(side.submissions.size());
      for (const Submission& submission : side.submissions)
        names.push_back(printable(with_id(submission.contestant, submission.id)));
      out << fmt::format("{:5} print {}\n", names.size(), on_one_line(side.output))
          << style.faint(style.paragraph(join(names, ", "), 6));
    }
    out << '\n';
  }
}

void write_harden_summary(std::ostream& out, const Problem& problem, const Hardening& found) {
  out << fmt::format("Tried {}.\n", plural(found.inputs, "input"));
  if (found.is_cut_short) out << "--seconds cut the search short, so another run may differ.\n";
  const bool is_too_little = !found.found_anything() && !found.too_little().empty();
  if (is_too_little) out << "Too little was tried to say what the tests miss: " << found.too_little() << ".\n";
  if (!problem.authoring.reference && !runner_of(problem.task).is_interactive) {
    out << (found.splits.empty() ? "The accepted submissions agree on all of them, which does not make them right.\n"
                                 : "The larger group need not be right.\n");
    if (!found.splits.empty() && uses_default_comparison(problem.task)) out << "Their " << kCheckerAdvice << ".\n";
    out << "No test is written without a reference: give --reference.\n";
    return;
  }
  if (found.submissions > 0)
    out << fmt::format("Submissions: {} of {} accepted, and {} of those shown wrong.\n", found.accepted,
                       found.submissions, found.wrong.size() - (found.examples - found.uncaught_examples.size()));
  for (const std::string& name : found.uncaught_examples)
    out << printable(name) << " is meant to fail, but passes the tests and every input that was tried.\n";
  if (found.possible_mutants > 0) {
    out << fmt::format("Mutants: {} of {} built, {} accepted, and {} of those shown wrong.\n", found.built_mutants,
                       found.possible_mutants, found.accepted_mutants, found.mutants.size());
  }
  if (const std::size_t broken = found.possible_mutants - found.untried_mutants - found.built_mutants; broken > 0)
    out << fmt::format("  {} did not compile.\n", broken);
  if (found.untried_mutants > 0)
    out << fmt::format("  {} were not tried: give more {}.\n", found.untried_mutants,
                       found.is_cut_short ? "--seconds" : "--effort");
  if (!found.slowest.empty()) out << "Slowest that passed: " << printable(found.slowest) << ".\n";
  for (const std::string& bound : found.unreached_bounds)
    out << "Neither the tests nor the search had " << printable(bound) << ".\n";
  std::map<fs::path, std::size_t> folders;
  for (const Hardening::Test& test : found.tests) {
    for (const fs::path& file : test.files) ++folders[file.parent_path()];
  }
  for (const auto& [folder, count] : folders)
    out << "Wrote " << plural(count, "test") << " to " << printable(folder.native()) << ".\n";
  if (!found.found_anything() && !is_too_little) out << "Found nothing that the tests miss.\n";
  if (!found.tests.empty() && folders.empty()) out << "Nothing was changed. Add --out DIR to write the new tests.\n";
}

}  // namespace

void write_hardening(std::ostream& out, const Problem& problem, const Hardening& found, const Style& style) {
  if (!found.tests.empty()) write_new_tests(out, found, style);
  write_wrong_programs(out, problem, found, style);
  write_splits(out, found, style);
  write_harden_summary(out, problem, found);
  if (found.found_anything() && is_guess(problem))
    out << "These findings rest on a guess at the input's form: see that the statement allows the inputs.\n";
}

void write_hardening_json(std::ostream& out, const Problem& problem, const Hardening& found) {
  using Json = nlohmann::ordered_json;
  const auto start_of = [](std::string_view text) { return valid_utf8(text.substr(0, kib(4).count)); };
  const auto texts = [](std::vector<std::string> all) {
    for (std::string& text : all) text = valid_utf8(text);
    return all;
  };
  const auto or_null = [](const auto& value) { return value ? Json(*value) : Json(); };
  const auto person = [](const Submission& submission) {
    return Json{{"contestant", valid_utf8(submission.contestant)},
                {"id", valid_utf8(submission.id)},
                {"path", valid_utf8(submission.path)}};
  };
  const auto with_failure = [&](Json entry, const Hardening::Failure& failure) {
    entry.update({{"verdict", to_text(failure.verdict)},
                  {"message", valid_utf8(failure.message)},
                  {"test", found.tests[failure.test].name}});
    return entry;
  };
  Json json{{"format", 1},
            {"problem", valid_utf8(problem.task.name)},
            {"guess", is_guess(problem)},
            {"inputs", found.inputs},
            {"counts",
             {{"submissions", found.submissions},
              {"accepted_submissions", found.accepted},
              {"possible_mutants", found.possible_mutants},
              {"untried_mutants", found.untried_mutants},
              {"built_mutants", found.built_mutants},
              {"accepted_mutants", found.accepted_mutants}}}};
  for (const char* list : {"tests", "submissions", "mutants", "unreached_bounds", "disagreements"})
    json[list] = Json::array();
  for (const Hardening::Test& test : found.tests) {
    const std::vector<std::string> groups = texts(test.groups);
    json["tests"].push_back({{"name", test.name},
                             {"group", groups.empty() ? "" : groups.front()},
                             {"groups", groups},
                             {"file", test.files.empty() ? Json() : Json(valid_utf8(test.files.front().native()))},
                             {"size", test.input.size()},
                             {"input", start_of(test.input)},
                             {"answer", test.answer ? Json(start_of(*test.answer)) : Json()},
                             {"bounds", texts(test.bounds)},
                             {"slow", test.slow.has_value()},
                             {"disputed", test.is_disputed}});
  }
  for (const Hardening::WrongSubmission& wrong : found.wrong) {
    Json entry = with_failure(person(wrong.submission), wrong.failure);
    entry.update({{"score", or_null(wrong.score)}, {"new_score", or_null(wrong.new_score)}});
    json["submissions"].push_back(entry);
  }
  for (const Hardening::WrongMutant& mutant : found.mutants) {
    json["mutants"].push_back(with_failure({{"line", mutant.line.number},
                                            {"kind", mutant.kind},
                                            {"before", start_of(mutant.line.before)},
                                            {"after", start_of(mutant.line.after)}},
                                           mutant.failure));
  }
  json["unreached_bounds"] = texts(found.unreached_bounds);
  json["uncaught_examples"] = texts(found.uncaught_examples);
  for (const Hardening::Split& split : found.splits) {
    Json groups = Json::array();
    for (const Hardening::Side& side : split.sides) {
      Json people = Json::array();
      for (const Submission& submission : side.submissions) people.push_back(person(submission));
      groups.push_back({{"output", start_of(side.output)}, {"submissions", people}});
    }
    json["disagreements"].push_back({{"input", start_of(split.input)}, {"groups", groups}});
  }
  out << json.dump(2) << '\n';
}

}  // namespace gavel::cli
