#include "runner/judge/cluster/run_state.hpp"

#include "runner/base/descriptors.hpp"
#include "runner/base/error.hpp"
#include "runner/base/locations.hpp"

namespace gavel::cluster {

struct RunState::OpenProblem {
  OpenProblem(Tools& tools, const Bundle& bundle, ResultStore& store, const Sandbox& sandbox)
      : context(tools, bundle.options, store, sandbox, bundle.epoch) {}

  TempFolder folder;
  Task task;
  GradingContext context;
};

RunState::RunState(const Languages& languages, const Sandbox& sandbox, Fetch download, ResultPass finish)
    : sandbox_(sandbox),
      download_(std::move(download)),
      finish_(finish),
      builder_(languages, cache_folder()),
      store_(cache_folder()) {}

RunState::~RunState() = default;

Fd RunState::fetch(const Blob& blob) {
  if (blob.hash.size() != 64 || blob.hash.find_first_not_of("0123456789abcdef") != blob.hash.npos) {
    throw JudgeError("its hash is malformed");
  }
  if (Fd cached = builder_.cache().find_file(blob.hash)) return cached;
  Fd file = download_(blob);
  builder_.cache().save_file(blob.hash, file.get());
  return file;
}

// The files are copied out of the cache, which may be trimmed or cleared at any time.
std::unique_ptr<RunState::OpenProblem> RunState::open_problem(const Blob& blob) {
  const auto bundle = from_bytes<Bundle>(read_whole(fetch(blob).get()));
  auto opened = std::make_unique<OpenProblem>(tools_, bundle, store_, sandbox_);
  opened->task = lay_out(bundle, opened->folder.path(), std::bind_front(&RunState::fetch, this));
  return opened;
}

SubmissionResult RunState::judge(Box& box, const Job& job) {
  OpenProblem& opened = *problems_.get(job.bundle.hash, [&] { return open_problem(job.bundle); });
  require_safe_names(job.submission);
  SubmissionResult result = gavel::judge(box, opened.context, opened.task, job.submission);
  finish_(box, opened.context, opened.task, result);
  if (!result.has_judge_error()) return result;
  result.message = without_folder(result.message, opened.folder.path());
  for (TestResult& test : result.tests) test.message = without_folder(test.message, opened.folder.path());
  return result;
}

}  // namespace gavel::cluster
