#pragma once

#include "runner/explain/inquiry.hpp"

namespace gavel {

// For what crash_report() says of the exception, assertion or panic that ended the program.
Finding exception_finding(const Inquiry& inquiry, const std::string& report, std::optional<SourcePlace> place);

}  // namespace gavel
