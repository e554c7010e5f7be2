// Any bytes are a template or a JudgeError, and only {{{html}}} lets a value's markup through.

#include "runner/report/mustache.hpp"

#include <cassert>

#include "runner/base/error.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  using namespace gavel;
  const std::string_view source(data, size);
  const View item{.texts = {{"b", "<"}}};
  const View view{.texts = {{"a", "<"}, {"b", ""}}, .lists = {{"c", {item}}}};
  try {
    const std::string page = render_mustache(parse_mustache(source, "page"), view);
    assert(page.find('<') == page.npos || source.find('<') != source.npos || source.find("{{{") != source.npos);
  } catch (const JudgeError& error) {
    assert(std::string_view(error.what()).starts_with("page: "));
  }
  return 0;
}
