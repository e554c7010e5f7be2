#include "runner/engine/worker.hpp"

#include <unistd.h>

#include <array>

#include "runner/explain/causes.hpp"
#include "runner/judge/cluster/cluster.hpp"

namespace gavel {
namespace {

std::string usual_name() {
  std::array<char, 256> host{};
  gethostname(host.data(), host.size() - 1);
  return split(host.data(), '.').front() + ":" + std::to_string(getpid());
}

}  // namespace

void work(const WorkerRequest& request, Observer& observer) {
  EngineOptions options = request.engine;
  options.sandbox.group_size = cluster::kLargestGroup;
  const Engine engine(options, {}, request.server.files(), observer);
  const Runtime& runtime = engine.runtime();
  cluster::serve(request.server, request.name.empty() ? usual_name() : request.name, runtime.sandbox,
                 runtime.tools.builder(), add_cause);
}

}  // namespace gavel
