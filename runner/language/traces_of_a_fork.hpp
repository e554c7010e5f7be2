#pragma once

#include <string_view>

// The few things in which a forked run differs from a cold one, and whether a source could depend on them. These read
// the text alone, and say yes when in doubt.
namespace gavel {

// The addresses of objects, and so the order of a set of them; the collector's timing; the process's CPU clock.
bool python_may_see_its_start(std::string_view source);

// The JVM's uptime; the process's CPU clock; the order of Set.of() and Map.of(), which a JVM draws as it starts.
bool java_may_see_its_start(std::string_view source);

// That the library has been used before: objects get other hash codes, and some properties have been read already.
bool java_may_see_practice(std::string_view source);

}  // namespace gavel
