#pragma once

#include "runner/cli/engine.hpp"
#include "runner/execute/reference.hpp"

namespace gavel::cli {

// The reference's answer to the user's input, or its word that there is none. A malformed input is an InputError that
// names `operand`, and a reference that fails is a JudgeError.
ReferenceAnswer solve_operand(Engine& engine, const Problem& problem, const std::string& operand,
                              std::string_view input);

// For when a program has failed on the input: throws an InputError if the validators show the input to be at fault.
void blame_input_if_invalid(Engine& engine, const Problem& problem, const std::string& operand, std::string_view input);

// Throws an InputError for an interactive or multi-pass problem, in which no single output is the answer.
void require_batch(const Problem& problem, const std::string& command);

}  // namespace gavel::cli
