#pragma once

#include "runner/cli/command.hpp"
#include "runner/judge/cluster/cluster.hpp"

// The options of grading on many machines.
namespace gavel::cli {

// Where the server is, and how to be let in.
Options server_options();
// Call it before making the Engine, whose helpers must not inherit credentials.
cluster::Server read_server(const Invocation& invocation);

// Those, and the ones that only `grade` has.
Options cluster_options();
// Nothing without --cluster.
std::optional<cluster::Settings> read_cluster(const Invocation& invocation);

}  // namespace gavel::cli
