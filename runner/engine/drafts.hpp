#pragma once

#include "runner/engine/user_input.hpp"

namespace gavel {

// Hears of a description that a command has drafted from `origin`, before the search that rests on it.
using OnDraft = std::function<void(std::string_view origin, std::string_view text)>;

// Drafts a description from the problem's tests and the `given` input, if that is not null, and makes it the problem's
// generator. If nothing can be made of them, it returns false with a given input, and throws an InputError without.
// `encoding` is that from which the tests will be converted, or empty.
bool generate_from_draft(const Runtime& runtime, Problem& problem, const UserInput* given, const std::string& encoding,
                         const OnDraft& on_draft);

}  // namespace gavel
