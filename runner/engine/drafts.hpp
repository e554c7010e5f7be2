#pragma once

#include "runner/engine/user_input.hpp"
#include "runner/model/description.hpp"

namespace gavel {

// Hears of a description that a command has drafted from `origin`, before the search that rests on it.
using OnDraft = std::function<void(std::string_view origin, std::string_view text)>;

// Drafts descriptions from the problem's tests and the `given` input, if that is not null. Without one, the problem's
// validators are asked how far the ranges go. `encoding` is that from which the tests will be converted, or empty.
Drafts drafts_for(const Runtime& runtime, Problem& problem, const UserInput* given, const std::string& encoding);

// The same, and makes the draft the problem's generator. If nothing can be made of the tests, it returns none with a
// given input, and throws an InputError without.
Drafts generate_from_draft(const Runtime& runtime, Problem& problem, const UserInput* given,
                           const std::string& encoding, const OnDraft& on_draft);

}  // namespace gavel
