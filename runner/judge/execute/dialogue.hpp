#pragma once

#include "runner/judge/execute/executor.hpp"
#include "runner/judge/execute/open_test.hpp"
#include "runner/sandbox/terminal.hpp"

// What is judged of a run on a terminal.
namespace gavel {

// The output less the prompts: all that came before the first wait, and before each later one the lines that repeat
// that, are unfinished, or end as a question does.
std::string without_prompts(const Conversation& conversation);

// The transcript, or the output without its prompts, as the task says. Any last lines before a wait may be a prompt, so
// it is the first reading that the test accepts, if there is one.
Fd output_to_judge(const Executor& executor, const OpenTest& test, const Conversation& conversation);

}  // namespace gavel
