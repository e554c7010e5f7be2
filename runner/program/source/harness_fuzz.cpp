// The data is a harness and a solution, with a form feed between them. Fitting keeps every line's number.

#include "runner/program/source/harness.hpp"

#include <algorithm>
#include <cassert>

#include "runner/base/locations.hpp"
#include "runner/base/unicode.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  using namespace gavel;
  static const Languages languages({data_folder() / "languages.yaml"});
  const std::string text = valid_utf8({data, size});
  const std::size_t cut = std::min(text.find('\f'), text.size());
  for (const char* id : {"c", "cpp", "python3", "java", "javascript", "rust"}) {
    const Language& language = *languages.named(id);
    const std::string name = "main" + language.extensions[0];
    std::vector<SourceFile> theirs{{name, text.substr(0, cut)}};
    Source solution{.files = {{name, text.substr(cut)}}};
    // Bytes with NULs among them may be UTF-16, whose lines are those of the decoded text.
    const auto lines = std::ranges::count(decode_source(solution.files[0].content, solution.encoding), '\n');
    fit_to_harness(solution, theirs, language);
    assert(std::ranges::count(solution.files[0].content, '\n') == lines);
    assert(std::ranges::count(fs::path(solution.files[0].name), fs::path("..")) == 0);
  }
  return 0;
}
