#include "runner/cluster/hearing.hpp"

#include "runner/base/descriptors.hpp"
#include "runner/base/error.hpp"
#include "runner/base/locations.hpp"

namespace gavel::cluster {

struct Hearing::Case {
  Case(Tools& tools, const GradeOptions& options, Gate& gate) : court{tools, options, gate} {}

  TempFolder folder;
  Problem problem;
  Court court;
};

Hearing::Hearing(const Languages& languages, const Sandbox& sandbox, Gate& gate, Fetch download)
    : sandbox_(sandbox),
      gate_(gate),
      download_(std::move(download)),
      builder_(languages, cache_folder()),
      store_(cache_folder()) {}

Hearing::~Hearing() = default;

Fd Hearing::fetch(const Blob& blob) {
  if (blob.hash.size() != 64 || blob.hash.find_first_not_of("0123456789abcdef") != blob.hash.npos) {
    throw JudgeError("its hash is malformed");
  }
  if (Fd cached = builder_.cache().find_file(blob.hash)) return cached;
  Fd file = download_(blob);
  builder_.cache().save_file(blob.hash, file.get());
  return file;
}

// The files are copied out of the cache, which may be trimmed or cleared at any time.
std::unique_ptr<Hearing::Case> Hearing::open_case(const Blob& blob) {
  const auto brief = from_bytes<Brief>(read_whole(fetch(blob).get()));
  auto opened =
      std::make_unique<Case>(tools_, GradeOptions{brief.all_tests, brief.evidence, &store_, brief.rejudge}, gate_);
  opened->problem = lay_out(brief, opened->folder.path(), std::bind_front(&Hearing::fetch, this));
  opened->court.keys.emplace(builder_, sandbox_, brief.epoch);
  return opened;
}

SubmissionResult Hearing::judge(Worker& worker, const Job& job) {
  Case& tried = *cases_.get(job.brief.hash, [&] { return open_case(job.brief); });
  const TempFolder folder;
  const Submission submission = lay_out(job, folder.path(), std::bind_front(&Hearing::fetch, this));
  SubmissionResult result = gavel::judge(worker, tried.court, tried.problem, submission);
  if (!result.has_judge_error()) return result;
  result.message = without_folder(result.message, tried.folder.path());
  for (TestResult& test : result.tests) test.message = without_folder(test.message, tried.folder.path());
  return result;
}

}  // namespace gavel::cluster
