#include <algorithm>
#include <nlohmann/json.hpp>

#include "runner/base/error.hpp"
#include "runner/base/unicode.hpp"
#include "runner/formats/beside/test_file.hpp"

namespace gavel {
namespace {

using CphJson = nlohmann::ordered_json;

CphJson read_cph_json(std::string_view text) {
  constexpr int kMostNesting = 20;
  return CphJson::parse(decode_marked(text),
                        [](int depth, CphJson::parse_event_t, const CphJson&) { return depth < kMostNesting; });
}

// Competitive Companion gives null where it could not read a limit from the page.
std::optional<double> cph_limit(const CphJson& problem, const std::string& key, const fs::path& file) {
  constexpr double kLargest = 1e7;
  const CphJson value = problem.value(key, CphJson());
  if (value.is_null() || value == 0) return std::nullopt;
  if (!value.is_number() || value < 1 || value > kLargest)
    throw InputError(file.string() + ": " + key + " must be a number from 1 to " + to_text(kLargest));
  return value.get<double>();
}

std::string cph_data_file(const CphJson& problem, const std::string& key) {
  const CphJson stream = problem.value(key, CphJson::object());
  return stream.value("type", "") == "file" ? stream.value("fileName", "") : "";
}

}  // namespace

TestFile parse_cph(std::string_view text, const fs::path& file) try {
  const CphJson problem = read_cph_json(text);
  TestFile found{.title = problem.value("name", ""),
                 .input_file = cph_data_file(problem, "input"),
                 .output_file = cph_data_file(problem, "output"),
                 .is_interactive = problem.value("interactive", false),
                 .checker = problem.value("customCheckerPath", ""),
                 .program = problem.value("srcPath", "")};
  if (const auto time = cph_limit(problem, "timeLimit", file)) found.time_limit = Seconds(*time / 1000);
  if (const auto memory = cph_limit(problem, "memoryLimit", file))
    found.memory_limit = mib(static_cast<std::uint64_t>(*memory));
  for (const CphJson& test : problem.at("tests").get_ref<const CphJson::array_t&>())
    found.tests.push_back({found.tests.size() + 1, test.value("input", ""), test.value("output", "")});
  return found;
} catch (const CphJson::exception& error) {
  const std::string_view cause = error.what();
  throw InputError(file.string() +
                   ": not a problem as CPH saves it: " + excerpt(cause.substr(cause.find(' ') + 1), 200));
}

std::string add_to_cph(std::string_view text, const fs::path& file, const StoredTest& test) {
  if (!is_utf8(test.input + test.answer)) throw InputError(file.string() + ": CPH keeps only tests that are UTF-8");
  CphJson problem = read_cph_json(text);
  CphJson& tests = problem.at("tests");
  std::uint64_t id = test.number;
  while (std::ranges::any_of(tests, [&](const CphJson& other) { return other.value("id", CphJson()) == id; })) ++id;
  tests.push_back({{"id", id}, {"input", test.input}, {"output", test.answer}});
  return problem.dump();
}

}  // namespace gavel
