#pragma once

#include <string>
#include <string_view>

namespace gavel {

// A statement's Markdown as the LaTeX of the legacy format. It knows headings, paragraphs, lists, code, emphasis and
// $mathematics$. Tables become verbatim text, and anything else stays as it was typed.
std::string statement_to_latex(std::string_view title, std::string_view markdown);

}  // namespace gavel
