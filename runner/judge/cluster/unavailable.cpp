// Takes the place of the cluster's code on a system whose libnats is too old for JetStream, such as Ubuntu 22.04.

#include "runner/base/error.hpp"
#include "runner/judge/cluster/cluster.hpp"

namespace gavel::cluster {
namespace {

[[noreturn]] void refuse() {
  throw InputError("--cluster: this gavel was built without libnats. Install libnats 3.4 or later, and build it again");
}

}  // namespace

struct Client::State {};

Client::Client(const Settings&) { refuse(); }
Client::~Client() = default;

Results Client::grade(const Runtime&, const std::vector<WorkItem>&, const GradeOptions&) { refuse(); }

void Client::finish() { refuse(); }

void serve(const Server&, const std::string&, Sandbox&, Builder&, ResultPass) { refuse(); }

}  // namespace gavel::cluster
