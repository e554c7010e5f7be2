#pragma once

#include <memory>

#include "runner/judge/cluster/server.hpp"
#include "runner/judge/execute/runtime.hpp"
#include "runner/judge/grading/schedule.hpp"

// Grading on many machines, through NATS JetStream. This is all that the commands see of it. Both sides start threads,
// so make the Sandbox first.
namespace gavel::cluster {

// The most commands that a worker runs at a time for one test: a manager, and two processes of the solution.
inline constexpr std::size_t kLargestGroup = 3;

struct Settings {
  Server server;
  std::string command;            // a later grading that gives the same text takes up this one, if it was cut short
  std::optional<Seconds> wait;    // for a server or a worker that is not there
  Seconds worker_timeout{10};     // a job goes to another worker when its own has been silent this long
  std::optional<Seconds> expiry;  // changes how long the server keeps things
};

// One grading's use of the cluster.
class Client {
 public:
  // Throws a JudgeError if there is no server or no worker.
  explicit Client(const Settings& settings);
  ~Client();

  // The counterpart of grade_all(), which also tells of the workers. The sandbox runs nothing: it only refuses sources
  // that could never be built.
  Results grade(const Runtime& runtime, const std::vector<WorkItem>& items, const GradeOptions& options);

  // Removes the grading from the server. Call it once the reports are written: until then it can be taken up again.
  void finish();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

// Judges jobs in all of the sandbox's boxes, until an interrupt or a failure of this machine throws. Each result goes
// through `finish` before it is sent back.
void serve(const Server& server, const std::string& name, Sandbox& sandbox, Builder& builder, ResultPass finish);

}  // namespace gavel::cluster
