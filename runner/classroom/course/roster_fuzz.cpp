// Any bytes are a roster or an InputError. Each student has a row, and an error names the file.

#include "runner/classroom/course/roster.hpp"

#include <cassert>
#include <sstream>

#include "runner/base/error.hpp"
#include "runner/base/log.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  using namespace gavel;
  set_verbosity(Verbosity::quiet);
  try {
    const Roster roster = parse_roster(parse_sheet({data, size}, "roster.csv"));
    for (const Student& student : roster.students)
      assert(student.row < roster.sheet.rows.size() && student.row != roster.header);
    std::ostringstream out;
    write_sheet(out, roster.sheet);
  } catch (const InputError& error) {
    assert(std::string_view(error.what()).starts_with("roster.csv"));
  }
  return 0;
}
