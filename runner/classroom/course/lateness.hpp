#pragma once

#include "runner/classroom/course/course_file.hpp"
#include "runner/classroom/intake/dates.hpp"

// Deadlines and penalties: reading them, and applying them.
namespace gavel {

Moment read_moment(const Yaml& value);
// The last second that is in time.
inline std::time_t read_deadline(const Yaml& value) { return read_moment(value).last; }

// Changes what the keys name. Extensions add up.
void read_late_policy(const Yaml& late, LatePolicy& policy);

// From an entry's `id` or `name`.
PersonRef read_person(const Yaml& entry);

std::time_t extended_deadline(const Extension& extension, std::time_t deadline);

struct Lateness {
  double penalty = 0;
  std::string text;  // "2 days late: handed in 2026-03-03 10:00, due 2026-03-01 23:59"; empty if it was in time
};
Lateness judge_lateness(const LatePolicy& policy, std::time_t deadline, std::time_t handed_in, double earned);

// "10% of the score for each day begun, and at most 50% of the score".
std::string rate_text(const LatePolicy& policy);

}  // namespace gavel
