#include "runner/report/source_view.hpp"

#include <algorithm>

#include "runner/base/source_files.hpp"
#include "runner/base/text.hpp"

namespace gavel {
namespace {

constexpr std::size_t kShownSource = 64 << 10;
constexpr std::size_t kShownFiles = 20;

// Returns whether there is a line with the number `blamed`.
bool add_lines(View& source, std::string_view code, std::uint64_t blamed) {
  const std::vector<std::string_view> lines = split_lines(code);
  for (std::size_t index = 0; index < lines.size(); ++index) {
    View line;
    line.set("text", lines[index]).flag("blamed", index + 1 == blamed).flag("more", index + 1 < lines.size());
    source.add("lines", std::move(line));
  }
  return blamed > 0 && blamed <= lines.size();
}

}  // namespace

bool add_sources(View& view, const SubmissionResult& result) {
  const Submission& submission = result.submission;
  const auto is_blamed = [&](const SourceFile* file) { return result.cause && file->name == result.cause->file; };
  std::vector<const SourceFile*> files;
  for (const SourceFile& file : submission.snapshot->files) {
    files.insert(is_blamed(&file) ? files.begin() : files.end(), &file);
  }
  view.flag("unreadable", !submission.snapshot->fault.empty());
  std::size_t room = kShownSource;
  std::size_t shown = 0;
  bool marked = false;
  for (const SourceFile* file : files) {
    if (room == 0 || shown == kShownFiles) break;
    const std::string text = decode_source(file->content, submission.encoding);
    if (files.size() > 1 && text.find('\0') != text.npos) continue;
    View source;
    source.set("file", file->name).set("size", to_text(Bytes{file->content.size()} + file->left_out));
    source.flag("cut", text.size() > room);
    marked |= add_lines(source, std::string_view(text).substr(0, room), is_blamed(file) ? result.cause->line : 0);
    view.add("sources", std::move(source));
    room -= std::min(room, text.size());
    ++shown;
  }
  view.set("unshown", shown < files.size() ? plural(files.size() - shown, "more file") : "");
  return marked;
}

}  // namespace gavel
