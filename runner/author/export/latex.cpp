#include "runner/author/export/latex.hpp"

#include <cmark-gfm-core-extensions.h>
#include <cmark-gfm.h>
#include <re2/re2.h>

#include <memory>

#include "runner/base/text.hpp"

namespace gavel {
namespace {

using Node = std::unique_ptr<cmark_node, decltype(&cmark_node_free)>;

// Markdown knows no mathematics, so each formula passes through it as a number between these private characters.
constexpr std::string_view kOpen = "\uE000";
constexpr std::string_view kClose = "\uE001";

std::string without_formulas(std::string_view markdown, Substitutions& formulas) {
  // Code and escaped characters come first, since a dollar there starts nothing. Nor do those of "$5 and $10".
  static const RE2 next(
      R"((?s)(.*?)(?:(```.*?```|~~~.*?~~~|``.*?``|`[^`]*`|\\.)|)"
      R"((\$\$.+?\$\$|\$ [^$`\n]+ \$|\$(?:\\.|[^\s$`\\])(?:(?:[ \t]*\n)?[ \t]*(?:\\.|[^\s$`\\]))*\$)))",
      RE2::Latin1);
  re2::StringPiece rest(markdown.data(), markdown.size());
  std::string text;
  for (std::string before, code, formula; RE2::Consume(&rest, next, &before, &code, &formula);) {
    text += before + code;
    if (formula.empty()) continue;
    const std::string number = std::to_string(formulas.size());
    formulas[number] = formula;
    text += std::string(kOpen) + number + std::string(kClose);
  }
  return text.append(rest.data(), rest.size());
}

Node parse_markdown(const std::string& text) {
  cmark_gfm_core_extensions_ensure_registered();
  const std::unique_ptr<cmark_parser, decltype(&cmark_parser_free)> parser(cmark_parser_new(CMARK_OPT_DEFAULT),
                                                                           cmark_parser_free);
  for (const char* name : {"table", "strikethrough"})
    cmark_parser_attach_syntax_extension(parser.get(), cmark_find_syntax_extension(name));
  cmark_parser_feed(parser.get(), text.data(), text.size());
  return {cmark_parser_finish(parser.get()), cmark_node_free};
}

Node text_node(const std::string& text) {
  Node node(cmark_node_new(CMARK_NODE_TEXT), cmark_node_free);
  cmark_node_set_literal(node.get(), text.c_str());
  return node;
}

// cmark leaves HTML out of LaTeX, but "a<b and c>d" looks like HTML too. So all but comments stays, as text.
void keep_html_as_text(cmark_node* document) {
  const std::unique_ptr<cmark_iter, decltype(&cmark_iter_free)> walk(cmark_iter_new(document), cmark_iter_free);
  while (cmark_iter_next(walk.get()) != CMARK_EVENT_DONE) {
    cmark_node* node = cmark_iter_get_node(walk.get());
    const cmark_node_type type = cmark_node_get_type(node);
    if (type != CMARK_NODE_HTML_INLINE && type != CMARK_NODE_HTML_BLOCK) continue;
    const std::string html(trim(cmark_node_get_literal(node)));
    if (html.starts_with("<!--")) continue;
    cmark_node* text = text_node(html).release();
    if (type == CMARK_NODE_HTML_BLOCK) {
      cmark_node* paragraph = cmark_node_new(CMARK_NODE_PARAGRAPH);
      cmark_node_append_child(paragraph, text);
      text = paragraph;
    }
    cmark_node_insert_before(node, text);
  }
}

std::string latex_of(const Node& node) {
  const std::unique_ptr<char, decltype(&std::free)> latex(cmark_render_latex(node.get(), CMARK_OPT_DEFAULT, 0),
                                                          std::free);
  return latex.get();
}

}  // namespace

std::string statement_to_latex(std::string_view title, std::string_view markdown) {
  Substitutions formulas;
  const Node document = parse_markdown(without_formulas(markdown, formulas));
  keep_html_as_text(document.get());
  std::string latex =
      "\\problemname{" + std::string(trim(latex_of(text_node(std::string(title))))) + "}\n\n" + latex_of(document);
  // A statement's headings have no numbers, and its tables stay where they are.
  const Substitutions changes{{"\n\\section{", "\n\\section*{"},
                              {"\n\\subsection{", "\n\\section*{"},
                              {"\n\\subsubsection{", "\n\\subsection*{"},
                              {"\\begin{table}", "\\begin{center}"},
                              {"\\end{table}", "\\end{center}"}};
  for (const auto& [from, to] : changes) latex = replace_all(latex, from, to);
  return substitute(latex, formulas, kOpen, kClose);
}

}  // namespace gavel
