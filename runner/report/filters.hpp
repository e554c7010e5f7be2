#pragma once

#include "runner/model/standings.hpp"
#include "runner/report/template.hpp"

// The choices by which the scoreboard can be narrowed down.
namespace gavel {

// A choice with the cells that it keeps, which are numbered row by row.
View filter_view(std::string_view key, std::string_view label, const std::vector<std::size_t>& cells);

// Those by verdict and by cause. The problems' cards hold those by test.
void add_filters(View& view, const std::vector<Standing>& standings);

}  // namespace gavel
