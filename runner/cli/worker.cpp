#include "runner/engine/worker.hpp"
#include "runner/base/error.hpp"
#include "runner/base/log.hpp"
#include "runner/cli/cluster_options.hpp"
#include "runner/cli/common_options.hpp"

namespace gavel::cli {
namespace {

ExitCode run_worker(const Invocation& invocation) {
  if (!invocation.has("cluster")) throw InputError("a worker needs a server: gavel worker --cluster nats://HOST:4222");
  work({read_server(invocation), invocation.text("name"), read_engine_options(invocation)}, status_line());
  return kDone;
}

}  // namespace

Subcommand worker_command() {
  return {.name = "worker",
          .operands = "--cluster URL",
          .summary = "lend this machine to gradings that use --cluster",
          .description =
              "Takes submissions from a NATS server (nats-server -js) and judges them in the sandbox, until it\n"
              "is stopped. Run one on each machine. A password or token goes in the URL or, to keep it out of\n"
              "the process list, in NATS_USER and NATS_PASSWORD, or NATS_TOKEN.",
          .examples = {"gavel worker --cluster nats://HOST:4222",
                       "gavel worker --cluster tls://HOST:4222 --cluster-ca ca.pem --jobs 4 --name lab-3"},
          .options = server_options() + jobs_option() +
                     Options{{"name", "NAME", "what reports call this worker (default: host name and process id)"}} +
                     engine_options(),
          .run = run_worker};
}

}  // namespace gavel::cli
