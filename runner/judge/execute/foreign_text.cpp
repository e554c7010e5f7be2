#include "runner/judge/execute/foreign_text.hpp"

#include <algorithm>
#include <bit>
#include <tuple>

#include "runner/base/encoding.hpp"
#include "runner/base/error.hpp"
#include "runner/base/unicode.hpp"
#include "runner/program/source/outline.hpp"

namespace gavel {
namespace {

void note_characters(ForeignText& found, const std::string& name, std::string_view text, const Decoded& decoded) {
  if (is_ascii(text)) return;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const std::size_t length = std::countl_one(static_cast<unsigned char>(text[at]));
    if (length > 1) found.characters.emplace(text.substr(at, length));
  }
  if (decoded.is_uncertain) found.uncertain_files.insert(name);
  if (decoded.is_uncertain && convert_to_utf8("", decoded.guess) && !decoded.guess.empty())
    found.other_encodings.insert(decoded.guess);
}

void note_encodings(ForeignText& found, std::string_view bytes, const Decoded& decoded) {
  if (!may_be_legacy(bytes) || decoded.encoding.starts_with("UTF")) return;
  found.other_encodings.insert({kChinese, kNoEncoding});
  if (!is_utf8(bytes)) found.other_encodings.insert(kWestern);
}

}  // namespace

bool is_code(const SourceFile& file, const Languages& languages) {
  return languages.of_file(file.name) != nullptr || is_header_name(file.name);
}

void ForeignText::add(const std::string& name, std::string_view bytes, const std::string& encoding) {
  if (is_ascii(bytes)) return;
  const Decoded decoded = decode_text(bytes, is_utf8(bytes) ? "" : encoding);
  if (!is_utf8(decoded.text)) return;
  note_characters(*this, name, decoded.text, decoded);
  if (!is_utf8(bytes)) note_encodings(*this, decode_marked(bytes), decoded);
}

void ForeignText::add_code(const std::vector<SourceFile>& files, const Languages& languages,
                           const std::string& encoding) {
  for (const SourceFile& file : files) {
    if (is_ascii(file.content) || !is_code(file, languages)) continue;
    Decoded decoded = decode_text(file.content, encoding);
    const std::string code = without_comments(decoded.text, syntax_of(languages.of_file(file.name))).text;
    if (is_ascii(code)) continue;
    // One that names its own encoding is read by its interpreter.
    decoded.is_uncertain &= decode_source(file.content, encoding) != file.content;
    note_characters(*this, file.name, code, decoded);
    note_encodings(*this, decode_marked(file.content), decoded);
  }
}

void ForeignText::add(const ForeignText& other) {
  characters.insert(other.characters.begin(), other.characters.end());
  uncertain_files.insert(other.uncertain_files.begin(), other.uncertain_files.end());
  other_encodings.insert(other.other_encodings.begin(), other.other_encodings.end());
}

std::optional<std::string> possible_misreading(const ForeignText& program, const ForeignText& test) {
  std::vector<std::string> files(program.uncertain_files.begin(), program.uncertain_files.end());
  files.insert(files.end(), test.uncertain_files.begin(), test.uncertain_files.end());
  if (files.empty() || std::ranges::includes(program.characters, test.characters) ||
      std::ranges::includes(test.characters, program.characters))
    return std::nullopt;
  return "the verdict depends on the encoding of " + join(files, " and ") +
         ", which is not UTF-8 and cannot be told for sure";
}

void require_sure_reading(const ProgramSpec& program, std::string_view text, const Languages& languages) {
  if (!program.binary.empty() || is_ascii(text)) return;
  ForeignText own;
  own.add_code(read_source_files(program.path), languages);
  if (own.uncertain_files.empty()) return;
  throw JudgeError("the result depends on the encoding of " + program.path.string() +
                   ", which is not UTF-8 and cannot be told for sure; save it as UTF-8");
}

}  // namespace gavel
