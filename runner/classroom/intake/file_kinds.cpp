#include "runner/classroom/intake/file_kinds.hpp"

#include <algorithm>
#include <array>

#include "runner/base/archive.hpp"
#include "runner/base/descriptors.hpp"
#include "runner/base/text.hpp"

namespace gavel {
namespace {

struct FileKind {
  std::string_view extensions;  // each between spaces
  std::string_view reason;
  bool meant_as_source;
  Keep keep = Keep::if_named;
};

constexpr std::array<FileKind, 8> kKinds{{
    {" .doc .docx .docm ", "a Word file, not a source file; hand in the code as plain text", true},
    {" .rtf .odt .wps .pages ", "a word processor's file, not a source file; hand in the code as plain text", true},
    // A stale one would be used in place of its source.
    {" .exe .o .obj .class .jar .pyc ", "a compiled program, not its source file", true, Keep::never},
    {" .lnk .url ", "a Windows shortcut, not the file that it points to", true},
    {" .ipynb ", "a notebook, not a source file; export it as .py", true},
    {" .pdf ", "a PDF, not a source file", false},
    {" .png .jpg .jpeg .gif .bmp .heic ", "a picture, not a source file", false},
    {" .sln .vcxproj .cbp .dev .iml ", "an IDE's project file, which holds no code", false},
}};

}  // namespace

bool is_test_data(const fs::path& name) {
  const std::string stem = to_lower(name.stem().native());
  return contains(" .in .out .ans ", " " + to_lower(name.extension().native()) + " ") ||
         (name.extension() == ".txt" && contains(" in input out output ", " " + stem + " "));
}

bool may_hold_code(const Node& file) {
  if (file.kind != Node::Kind::other || file.is_compiled || !is_file(file.location)) return false;
  if (to_lower(file.name).starts_with("readme")) return false;
  const std::string text = replace_all(read_start(open_file(file.location).get(), kib(64)), " ", "");
  return std::ranges::any_of(std::array{"print(", "printf(", "println(", "cout<<", "input(", "main("},
                             [&](const char* call) { return contains(text, call); });
}

NotASource explain_file(const Node& file, const std::string& name, const Languages& languages) {
  const fs::path stem = fs::path(name).stem();
  if (!file.fault.empty()) {
    const bool is_archive = is_archive_name(name);
    const bool meant = (is_archive || languages.of_file(name) != nullptr) && !contains(name, "/") && name[0] != '.';
    return {file.fault, meant, is_archive ? archive_stem(name) : stem.native()};
  }
  if (!file.remark.empty()) return {file.remark, false, stem};
  if (file.kind == Node::Kind::header) return {"a header", false, stem};
  const std::string extension = to_lower(fs::path(name).extension().native());
  const bool wraps_source = languages.of_file(stem) != nullptr;
  for (const FileKind& kind : kKinds) {
    if (contains(kind.extensions, " " + extension + " "))
      return {std::string(kind.reason), kind.meant_as_source, wraps_source ? stem.stem() : stem, kind.keep};
  }
  if (file.is_compiled) return {"a compiled program, not its source file", false, stem};
  // Many a program reads such a file if it is there, in place of the test's input.
  if (is_test_data(name)) return {"an input or an output, for which the problem has its own", false, stem};
  if (!wraps_source) return {"not a source file in a known language", false, stem, Keep::always};
  return {"its name ends in " + extension + ", so it is not a source file; rename it to " + stem.native(), true,
          stem.stem(), Keep::if_named};
}

}  // namespace gavel
