#pragma once

#include "runner/explain/inquiry.hpp"

// The steps of an investigation. Each gives a tested cause, an observation, or nothing.
namespace gavel {

// near_miss.cpp: the output is right but for its form.
std::optional<Finding> find_near_miss(Inquiry& inquiry);

// crashes.cpp: an exception, a refused call, or an exit code.
std::optional<Finding> find_exception(Inquiry& inquiry);
std::optional<Finding> find_refused_call(Inquiry& inquiry);
std::optional<Finding> find_bad_exit(Inquiry& inquiry);

// undefined.cpp: what the sanitizers report of C and C++.
const Screening& screening_of(Inquiry& inquiry);
std::optional<Finding> find_fault(Inquiry& inquiry);
// For a verdict that came from --sanitize alone.
std::optional<Finding> find_hidden_fault(Inquiry& inquiry);

// unset.cpp: the result depends on memory that was never set.
std::optional<Finding> find_unset_memory(Inquiry& inquiry);

// c_formats.cpp: the formats of printf and scanf.
std::optional<Finding> find_unfit_format(Inquiry& inquiry);
std::optional<Finding> find_warned_format(Inquiry& inquiry);

// c_mistakes.cpp
std::optional<Finding> find_small_array(Inquiry& inquiry);
std::optional<Finding> find_small_int(Inquiry& inquiry);
std::optional<Finding> find_missing_return(Inquiry& inquiry);

// java_mistakes.cpp
std::optional<Finding> find_java_mistake(Inquiry& inquiry);

// sampling.cpp: where the time, the memory or the output goes.
std::optional<Finding> ask_sampler(Inquiry& inquiry);

}  // namespace gavel
