#pragma once

#include "runner/engine/engine.hpp"
#include "runner/judge/cluster/server.hpp"

namespace gavel {

struct WorkerRequest {
  cluster::Server server;
  std::string name;  // empty: the host's name and the process's id
  EngineOptions engine;
};

// Judges a cluster's jobs, until an interrupt or a failure of this machine throws.
void work(const WorkerRequest& request, Observer& observer);

}  // namespace gavel
