// bench-instant-worker URL
//
// A worker whose judging takes no time, so that only the queue and the grading are measured. It makes every request
// that a real one makes for a job, and sends a result of the usual size. It runs until it is killed.

#include <iostream>

#include "runner/judge/cluster/file_store.hpp"
#include "runner/judge/cluster/inbox.hpp"
#include "runner/judge/cluster/run_id.hpp"
#include "runner/judge/cluster/worker_list.hpp"
#include "runner/judge/grading/records.hpp"

int main(int argc, char** argv) {
  using namespace gavel;
  using namespace gavel::cluster;
  if (argc != 2) return 2;

  const Languages languages = Languages::standard();
  WorkerInfo info{release(), random_id(), "instant", "none", {"landlock"}};
  for (const Language& language : languages.all()) info.toolchains[language.id] = {language_token(language), "none"};
  SubmissionResult result{.language = "cpp", .score = 100};
  result.tests.assign(36, {.name = "secret/01-random-large", .cpu = Seconds(0.01), .wall = Seconds(0.01)});

  const Link link(parse_server(argv[1]));
  Inbox inbox(link, info, 1);
  std::cerr << "is ready" << std::endl;
  while (true) {
    const std::optional<Delivery> delivery = inbox.take();
    inbox.attend(Seconds(delivery ? 0 : 0.02));
    if (!delivery) continue;
    from_bytes<Job>(unseal(link, delivery->envelope));
    inbox.answer(*delivery, Reply::Kind::judged, encode(result));
  }
}
