#pragma once

#include <optional>
#include <string>

#include "runner/model/verdict.hpp"

namespace gavel {

// A tiny valid input on which a rejected program fails. It is no test, so its author may see all of this.
struct SmallFailure {
  std::string input;
  std::string answer;                 // the reference's
  std::optional<std::string> output;  // the start of what the program printed; nothing if that may hold a secret
  Verdict verdict = Verdict::WA;
  std::string reason;
  bool is_checked = false;         // by a checker, so other answers may be right too
  bool needs_no_line_end = false;  // after the input's last line; with one, the program passes
};

}  // namespace gavel
