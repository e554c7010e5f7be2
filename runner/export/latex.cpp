#include "runner/export/latex.hpp"

#include "runner/base/text.hpp"

namespace gavel {
namespace {

std::string escaped(std::string_view text) {
  std::string latex;
  for (const char c : text) {
    if (c == '\\') {
      latex += "\\textbackslash{}";
    } else if (c == '~' || c == '^') {
      latex += {'\\', c, '{', '}'};
    } else {
      if (contains("#$%&_{}", {&c, 1})) latex += '\\';
      latex += c;
    }
  }
  return latex;
}

std::string inline_latex(std::string_view text) {
  std::string latex;
  while (!text.empty()) {
    std::string_view mark;
    std::size_t end = text.npos;
    for (const std::string_view candidate : {"$$", "$", "`", "**", "*"}) {
      if (end != text.npos || !text.starts_with(candidate)) continue;
      mark = candidate;
      end = text.find(mark, mark.size() + 1);
    }
    if (end == text.npos) {
      latex += escaped(text.substr(0, 1));
      text.remove_prefix(1);
      continue;
    }
    const std::string_view inner = text.substr(mark.size(), end - mark.size());
    if (mark[0] == '$') {
      latex += text.substr(0, end + mark.size());
    } else if (mark == "`") {
      latex += "\\texttt{" + escaped(inner) + "}";
    } else {
      latex += (mark == "**" ? "\\textbf{" : "\\emph{") + inline_latex(inner) + "}";
    }
    text.remove_prefix(end + mark.size());
  }
  return latex;
}

// The lines up to a blank one.
std::string block_latex(const std::string& block) {
  if (block.starts_with('|')) return "\\begin{verbatim}\n" + block + "\\end{verbatim}\n";
  if (!block.starts_with("- ")) return inline_latex(block);
  return "\\begin{itemize}" + replace_all("\n" + inline_latex(block), "\n- ", "\n\\item ") + "\\end{itemize}\n";
}

}  // namespace

std::string statement_to_latex(std::string_view title, std::string_view markdown) {
  std::string latex = "\\problemname{" + escaped(title) + "}\n\n";
  std::string block;
  bool in_code = false;
  for (const std::string_view line : split_lines(markdown)) {
    const bool fence = line.starts_with("```");
    const bool heading = line.starts_with('#');
    if (in_code && !fence) {
      latex += std::string(line) + "\n";
    } else if (fence || heading || trim(line).empty()) {
      latex += block_latex(block);
      block.clear();
      in_code ^= fence;
      if (fence) latex += in_code ? "\\begin{verbatim}" : "\\end{verbatim}";
      if (heading)
        latex += "\\section*{" + inline_latex(trim(line.substr(std::min(line.find(' '), line.size())))) + "}";
      latex += "\n";
    } else {
      block += std::string(line) + "\n";
    }
  }
  return latex + block_latex(block);
}

}  // namespace gavel
