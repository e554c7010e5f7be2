#pragma once

#include <ctime>
#include <optional>
#include <string>
#include <string_view>

// Dates as platforms and spreadsheets write them, in any language.
namespace gavel {

struct Moment {
  std::time_t first = 0;
  std::time_t last = 0;     // the last second that it names: a date alone names a whole day
  bool is_english = false;  // so no word of it was passed over, as the name of a time zone would be
};

// Of 03/01/2026.
enum class DayOrder { unknown, day_first, month_first };

// Local time, unless it has an offset. Nothing if it is no date, or could be either of two. In 26-03-13 the year
// may be at either end, which is settled if only one reading lies within some months of `near`.
std::optional<Moment> parse_moment(std::string_view text, DayOrder order = DayOrder::unknown,
                                   std::optional<std::time_t> near = {});

// "2026-03-01 23:59", in local time.
std::string moment_text(std::time_t time);

}  // namespace gavel
