#include "runner/formats/library_checker/cpp_includes.hpp"

#include <algorithm>
#include <set>

#include "runner/base/error.hpp"
#include "runner/base/source_files.hpp"
#include "runner/base/text.hpp"
#include "runner/base/unicode.hpp"
#include "runner/program/source/lexer.hpp"

namespace gavel {
namespace {

constexpr std::size_t kMostInclusions = 2000;

class Inliner {
 public:
  explicit Inliner(const IncludePath& path) : path_(path) {}

  void add(const fs::path& file) {
    // A file that includes itself, by whatever way, has a guard that would make it empty.
    if (!left_out_.insert(file).second) return;
    const std::string source =
        path_.made_up.contains(file) ? path_.made_up.at(file) : decode_marked(read_file(file, kLargestProgram));
    if (++inclusions_ > kMostInclusions || Bytes{text.size() + source.size()} > kLargestProgram)
      throw InputError(file.string() + ": included too often, or too large");
    const std::string code = without_comments(source, kCSyntax).text;
    bool once = false;
    for (std::size_t start = 0, end = 0; start < source.size(); start = end + 1) {
      end = std::min(source.find('\n', start), source.size());
      const std::vector<Token> line = tokenize(std::string_view(code).substr(start, end - start), kCSyntax);
      if (begins_with(line, {"#", "pragma", "once"})) {
        once = true;
      } else if (const fs::path included = find_included(line, file); included.empty()) {
        text.append(source, start, end - start) += '\n';
      } else if (included == path_.left_alone) {
        text += "#include \"" + included.filename().string() + "\"\n";
      } else {
        add(included);
      }
    }
    if (!once) left_out_.erase(file);
  }

  std::string text;

 private:
  fs::path find_included(Tokens line, const fs::path& user) const {
    if (!begins_with(line, {"#", "include"}) || line.size() != 3 || line[2].kind != Token::Kind::literal) return {};
    std::vector<fs::path> folders = path_.folders;
    folders.insert(folders.begin(), user.parent_path());
    for (const fs::path& folder : folders) {
      std::error_code unreadable;
      fs::path file = fs::weakly_canonical(folder / line[2].inside(), unreadable);
      const auto holds_it = [&](const fs::path& allowed) { return is_within(file, allowed); };
      if (path_.made_up.contains(file) || (is_file(file) && std::ranges::any_of(path_.allowed, holds_it))) return file;
    }
    return {};
  }

  const IncludePath& path_;
  std::set<fs::path> left_out_;  // those that are being added, and those that say "#pragma once"
  std::size_t inclusions_ = 0;
};

}  // namespace

std::string with_includes_inlined(const fs::path& source, const IncludePath& path) {
  Inliner inliner(path);
  inliner.add(fs::canonical(source));
  return std::move(inliner.text);
}

}  // namespace gavel
