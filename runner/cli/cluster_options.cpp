#include "runner/cli/cluster_options.hpp"

#include "runner/base/error.hpp"

namespace gavel::cli {

Options server_options() {
  return {{"cluster", "URL", "the NATS server that workers and gradings share, as nats://HOST:4222"},
          {"cluster-creds", "FILE", "a NATS credentials file"},
          {"cluster-ca", "FILE", "use TLS, and trust this authority for the server's certificate"},
          {"cluster-cert", "FILE", "use TLS, and show the server this certificate"},
          {"cluster-key", "FILE", "that certificate's key"}};
}

cluster::Server read_server(const Invocation& invocation) {
  if (invocation.has("cluster-key") && !invocation.has("cluster-cert")) {
    throw InputError("--cluster-key needs --cluster-cert FILE");
  }
  cluster::Server server = cluster::parse_server(invocation.text("cluster"));
  cluster::take_credentials_from_environment(server);
  server.credentials = invocation.text("cluster-creds");
  server.authority = invocation.text("cluster-ca");
  server.certificate = invocation.text("cluster-cert");
  server.key = invocation.text("cluster-key");
  return server;
}

Options cluster_options() {
  return server_options() +
         Options{{"cluster-wait", "SECONDS",
                  "how long to wait for a worker or the server (default: 8 at the start, 120 later)"},
                 {"cluster-timeout", "SECONDS",
                  "how long a worker may be silent before another gets its job (default: 10)"},
                 {"cluster-expiry", "SECONDS", "change how long the server keeps files and results (at first: a day)"}};
}

std::optional<cluster::Settings> read_cluster(const Invocation& invocation) {
  if (!invocation.has("cluster")) {
    for (const Option& option : cluster_options()) {
      if (invocation.has(option.name)) throw InputError("--" + option.name + " needs --cluster URL");
    }
    return std::nullopt;
  }
  if (invocation.has("no-shortcuts"))
    throw InputError("--no-shortcuts does not reach a cluster; give it to each gavel worker");
  constexpr double kYear = 365 * 86400;
  std::vector<std::string> command = invocation.operands;
  command.push_back(fs::current_path());
  cluster::Settings settings{read_server(invocation), join(command, "\n")};
  if (const auto value = invocation.number("cluster-wait", 0, kYear)) settings.wait = Seconds(*value);
  if (const auto value = invocation.number("cluster-timeout", 1, 3600)) settings.worker_timeout = Seconds(*value);
  if (const auto value = invocation.number("cluster-expiry", 2, kYear)) settings.expiry = Seconds(*value);
  return settings;
}

}  // namespace gavel::cli
