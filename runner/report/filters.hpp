#pragma once

#include <functional>

#include "runner/model/standings.hpp"
#include "runner/report/template.hpp"

// The choices by which the scoreboard can be narrowed down.
namespace gavel {

// `counted` is null where nothing was handed in.
using CellTest = std::function<bool(const SubmissionResult* counted, std::size_t problem)>;

// A choice with the cells that it keeps, which are numbered row by row. Nothing if it keeps none.
std::optional<View> filter_view(std::string_view key, std::string_view label, const std::vector<Standing>& standings,
                                const CellTest& keeps);

// Those by verdict and by cause. The problems' cards hold those by test.
void add_filters(View& view, const std::vector<Standing>& standings);

}  // namespace gavel
