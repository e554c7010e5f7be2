#pragma once

#include <string>
#include <string_view>

namespace gavel {

// A statement's Markdown, with GitHub's tables, as the LaTeX of the legacy format. $Mathematics$ stays as it was typed.
std::string statement_to_latex(std::string_view title, std::string_view markdown);

}  // namespace gavel
