#include "runner/testing/graded.hpp"

#include <nlohmann/json.hpp>

namespace gavel::testing {

const GradedSubmission& Graded::operator[](std::string_view path_end) const {
  for (const GradedSubmission& submission : submissions) {
    if (submission.path.ends_with(path_end)) return submission;
  }
  throw std::runtime_error(std::string(path_end) + " was not graded. " + err);
}

std::string Graded::json_at(const std::string& pointer) const {
  const auto json = nlohmann::json::parse(out);
  const nlohmann::json::json_pointer place(pointer);
  return json.contains(place) ? json.at(place).dump() : "";
}

Graded grade(const Playground& playground, Words arguments) {
  arguments.insert(arguments.begin(), {"grade", "--json", "-"});
  return read_graded(playground.gavel(arguments));
}

Graded read_graded(Finished run) {
  Graded graded{std::move(run)};
  if (graded.out.empty()) return graded;
  const auto json = nlohmann::json::parse(graded.out);
  graded.sandbox = json.at("sandbox").get<Words>();
  for (const auto& entry : json.at("submissions")) {
    GradedSubmission submission{entry.at("contestant"), entry.at("problem"), entry.at("path"),
                                entry.at("language"),   entry.at("verdict"), entry.at("message")};
    submission.worker = entry.value("worker", "");
    if (!entry.at("score").is_null()) submission.score = entry.at("score").get<double>();
    for (const auto& test : entry.at("tests")) {
      submission.tests.push_back({test.at("name"), test.at("verdict"), test.at("message"), test.at("cpu_s"),
                                  test.at("memory_kib"), test.at("cached"),
                                  test.contains("timings") ? test.at("timings").size() : 1});
    }
    graded.submissions.push_back(std::move(submission));
  }
  return graded;
}

}  // namespace gavel::testing
