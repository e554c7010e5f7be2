#pragma once

#include "runner/judge/execute/runtime.hpp"

// What running the model solution shows about a problem's calls and prompts.
namespace gavel {

// Fills in the values that a list of calls leaves out, and notes which calls are to print. Without a model solution,
// a call that has no value must return None.
void answer_calls(const Runtime& runtime, Problem& problem);

// Where an answer holds the prompts of the model solution, it is replaced by one without them.
void take_prompts_out_of_answers(const Runtime& runtime, Problem& problem);

// The dialogue that suits the first test. None unless the model solution prompts there, and passes.
Prompts likely_dialogue(const Runtime& runtime, Problem problem);

}  // namespace gavel
