#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "runner/base/files.hpp"

namespace gavel::cluster {

// A NATS server, and how to be let in. Only `address` may be shown.
struct Server {
  std::string address;  // "nats://host:port" or "tls://host:port"
  std::string user;
  std::string password;
  std::string token;
  fs::path credentials;  // a .creds file, with a JWT and an NKey seed
  fs::path authority;    // whom to trust for the server's certificate
  fs::path certificate;
  fs::path key;

  std::vector<fs::path> files() const { return {credentials, authority, certificate, key}; }
};

// Reads [nats://|tls://][USER:PASSWORD@|TOKEN@]HOST[:PORT]. Its InputError repeats nothing of the text.
Server parse_server(std::string_view url);

// Uses NATS_USER, NATS_PASSWORD and NATS_TOKEN unless the URL had credentials, and removes them from the environment,
// so that no child inherits them. Call it before any thread exists.
void take_credentials_from_environment(Server& server);

}  // namespace gavel::cluster
