#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "runner/model/cause.hpp"
#include "runner/report/style.hpp"

// The pieces from which a failing case is shown in a terminal.
namespace gavel {

// A heading, and under it the start of a file's content, made printable.
std::string text_block(std::string_view heading, std::string_view content, const Style& style);

// The cause, and under it the line of source that it names.
std::string cause_block(const Cause& cause, const Style& style, std::size_t indent, const std::string& label = "");

// The words as a line that a user can paste into a shell, in which each stays one word and stays text. It is only ever
// shown: gavel runs no shell lines.
std::string pasteable_command(const std::vector<std::string>& words);

// A description that was drafted from `origin`.
std::string draft_block(std::string_view origin, std::string_view text, const Style& style);

}  // namespace gavel
