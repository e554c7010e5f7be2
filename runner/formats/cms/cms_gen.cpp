#include "runner/formats/cms/cms_gen.hpp"

#include <algorithm>

#include "runner/base/error.hpp"
#include "runner/base/text.hpp"
#include "runner/base/unicode.hpp"

namespace gavel {
namespace {

std::string_view before_comment(std::string_view line) { return trim(line.substr(0, line.find('#'))); }

void add_gen_test(GenFile& gen, GenFile::Test test) {
  gen.tests.push_back(std::move(test));
  if (!gen.subtasks.empty()) ++gen.subtasks.back().tests;
}

void read_gen_line(GenFile& gen, std::string_view line, const std::string& where) {
  const std::string_view command = before_comment(line);
  const std::string_view comment = contains(line, "#") ? trim(line.substr(line.find('#') + 1)) : "";
  const bool is_order = comment.starts_with("ST:") || comment.starts_with("COPY:");
  if (comment.starts_with("STDEP:")) throw InputError(where + ": task-maker's STDEP is not supported");
  if (!command.empty() && is_order) throw InputError(where + ": a test cannot share its line with ST: or COPY:");
  if (!command.empty()) return add_gen_test(gen, {.where = where, .arguments = split_words(command)});
  if (!is_order) return;

  const std::string_view value = before_comment(comment.substr(comment.find(':') + 1));
  if (comment.starts_with("COPY:")) {
    if (value.empty()) throw InputError(where + ": expected a file's name after COPY:");
    return add_gen_test(gen, {.where = where, .copy = std::string(value)});
  }
  const std::optional<double> points = parse_number(value);
  if (!points || *points < 0 || *points > 1e15) throw InputError(where + ": expected the subtask's points after ST:");
  if (gen.subtasks.empty() && !gen.tests.empty()) throw InputError(where + ": tests come before the first subtask");
  gen.subtasks.push_back({*points});
}

}  // namespace

GenFile parse_gen_file(std::string_view bytes, const std::string& file_name) {
  std::string text = decode_marked(bytes);
  if (contains(text, {"\0", 1})) throw InputError(file_name + ": not a text file; save it as UTF-8");
  if (!contains(text, "\n")) std::ranges::replace(text, '\r', '\n');
  GenFile gen;
  int number = 0;
  for (const std::string_view line : split_lines(text))
    read_gen_line(gen, line, file_name + ":" + std::to_string(++number));
  return gen;
}

}  // namespace gavel
