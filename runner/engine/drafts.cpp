#include "runner/engine/drafts.hpp"

#include "runner/base/error.hpp"
#include "runner/engine/pending_tests.hpp"
#include "runner/model/data_text.hpp"
#include "runner/model/description.hpp"

namespace gavel {

bool generate_from_draft(const Runtime& runtime, Problem& problem, const UserInput* given, const std::string& encoding,
                         const OnDraft& on_draft) {
  make_pending_tests(runtime, problem);
  Problem as_read = problem;
  if (!encoding.empty()) convert_legacy_data(as_read, encoding);
  const auto draft = draft_description(as_read.task, given != nullptr ? given->text : "");
  if (!draft && given != nullptr) return false;
  if (!draft) throw InputError(problem.info.origin.string() + ": has no generator; describe the input with --spec");
  on_draft(problem.task.tests.empty() ? "this input" : "the tests", draft->source);
  generate_from(problem, draft);
  return true;
}

}  // namespace gavel
