// The data is a source file, which is read as each family of languages. Reading only ever blanks characters, and all
// that is found in the code must be there.

#include "runner/program/source/outline.hpp"

#include <algorithm>
#include <cassert>

#include "runner/base/locations.hpp"
#include "runner/base/text.hpp"
#include "runner/explain/io_calls.hpp"
#include "runner/explain/source_parts.hpp"
#include "runner/program/source/java_names.hpp"

namespace gavel {
namespace {

bool is_blanked(std::string_view copy, std::string_view original) {
  return std::ranges::equal(copy, original,
                            [](char now, char was) { return now == was || (now == ' ' && was != '\n'); });
}

void check_code(std::string_view source, const Language* language) {
  const Code code = read_code(source, language);
  assert(is_blanked(code.text, source) && is_blanked(code.bare, code.text));

  std::size_t before = 0;
  for (const Definition& definition : definitions(code)) {
    assert(before <= definition.begin && definition.begin < definition.end && definition.end <= source.size());
    assert(source[definition.begin] == '{' && (definition.end == source.size() || source[definition.end] == '}'));
    assert(contains(source.substr(0, definition.begin), definition.name));
    before = definition.end;
  }
  for (const std::string& name : outline(code, language).includes) assert(contains(code.text, name));

  for (const Variable& variable : variables_in(code)) {
    assert(variable.end <= source.size() && contains(source.substr(0, variable.end), variable.name));
    for (const auto& [open, close] : variable.sizes) assert(open < close && close < variable.end);
  }
  for (const Block& block : blocks_in(code, is_python(language))) assert(block.first_line <= block.last_line);

  const FileUse use = find_file_use(code);
  assert(use.opens_any || (use.names.empty() && !use.opens_others));
  for (const std::string& name : use.names) assert(contains(code.text, name));
  assert(contains(code.text, find_prompt(code)));
}

// The names become a file's name and an argument of the JVM.
void check_java(std::string_view source) {
  const JavaNames names = scan_java(source);
  const auto fits_a_name = [](char c) { return is_word_character(c) || c == '$'; };
  assert(contains(source, names.public_class) && names.public_class.size() + sizeof ".class" <= 256);
  assert(std::ranges::all_of(names.public_class, fits_a_name));
  assert(std::ranges::all_of(names.main_class, [&](char c) { return fits_a_name(c) || c == '.'; }));

  const JavaNames after_comment = scan_java("/* public class A { void main() {} } */" + std::string(source));
  assert(after_comment.public_class == names.public_class && after_comment.main_class == names.main_class);
}

}  // namespace
}  // namespace gavel

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  static const gavel::Languages languages({gavel::data_folder() / "languages.yaml"});
  for (const char* name : {"a.cpp", "a.py", "a.java"}) gavel::check_code({data, size}, languages.of_file(name));
  gavel::check_java({data, size});
  return 0;
}
