#include "runner/judge/execute/exchange.hpp"

#include "runner/base/text.hpp"
#include "runner/base/unicode.hpp"

namespace gavel {
namespace {

constexpr std::size_t kFirstLines = 16;
constexpr std::size_t kLastLines = 23;
constexpr std::size_t kLongestLine = 160;

}  // namespace

void Exchange::add(Speaker speaker, std::string_view bytes) {
  const std::lock_guard lock(mutex_);
  for (const char c : bytes) {
    if (c == '\n') {
      end_line(speaker, "");
    } else if (unfinished_.at(speaker).size() <= kLongestLine) {
      unfinished_.at(speaker) += c;
    }
  }
}

void Exchange::end_line(Speaker speaker, std::string_view remark) {
  std::string& line = unfinished_.at(speaker);
  lines_.push_back((speaker == judge ? "judge:   " : "program: ") + line + std::string(remark));
  line.clear();
  if (lines_.size() <= kFirstLines + kLastLines) return;
  lines_.erase(lines_.begin() + kFirstLines);
  ++left_out_;
}

std::string Exchange::text() {
  const std::lock_guard lock(mutex_);
  for (const Speaker speaker : {judge, program}) {
    if (!unfinished_.at(speaker).empty()) end_line(speaker, "  (no line end)");
  }
  std::string text = lines_.empty() ? "(neither wrote anything)\n" : "";
  for (std::size_t i = 0; i < lines_.size(); ++i) {
    if (i == kFirstLines && left_out_ > 0) text += "(" + plural(left_out_, "more line") + ")\n";
    text += excerpt(lines_[i], kLongestLine) + "\n";
  }
  return text;
}

}  // namespace gavel
