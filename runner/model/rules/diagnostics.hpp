#pragma once

#include <string>
#include <string_view>

// Picks the line that matters out of what compilers and runtimes print. Each result is one printable line.
namespace gavel {

std::string first_compile_error(std::string_view log);

// The uncaught exception, failed assertion or panic that `errors` reports. Empty if it reports none.
std::string crash_report(std::string_view errors);

// "SIGSEGV, a segmentation fault: ...".
std::string describe_signal(int number);

}  // namespace gavel
