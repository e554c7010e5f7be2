#include "runner/judge/cluster/server.hpp"

#include <algorithm>
#include <charconv>
#include <cstdlib>

#include "runner/base/error.hpp"
#include "runner/base/text.hpp"

namespace gavel::cluster {
namespace {

[[noreturn]] void refuse(const std::string& cause) {
  throw InputError("--cluster: " + cause + ". It takes a URL such as nats://HOST:4222");
}

// Whether all of the text is a number in that base.
bool read_number(std::string_view text, unsigned& value, int base) {
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value, base);
  return error == std::errc() && end == text.data() + text.size();
}

std::string percent_decoded(std::string_view text) {
  std::string decoded;
  for (std::size_t at = 0; at < text.size(); ++at) {
    unsigned code = 0;
    const bool escaped = text[at] == '%' && at + 2 < text.size() && read_number(text.substr(at + 1, 2), code, 16);
    decoded += escaped ? static_cast<char>(code) : text[at];
    if (escaped) at += 2;
  }
  return decoded;
}

bool is_host(std::string_view host) {
  const bool bracketed = host.size() > 2 && host.starts_with('[') && host.ends_with(']');
  return !host.empty() && std::ranges::all_of(bracketed ? host.substr(1, host.size() - 2) : host, [&](char c) {
    return is_digit(c) || (to_lower(c) >= 'a' && to_lower(c) <= 'z') || contains(bracketed ? ":." : "-._", {&c, 1});
  });
}

std::string take_variable(const char* name) {
  const char* value = std::getenv(name);
  std::string text = value != nullptr ? value : "";
  unsetenv(name);
  return text;
}

}  // namespace

Server parse_server(std::string_view url) {
  url = trim(url);
  std::string scheme = "nats";
  if (const std::size_t end = url.find("://"); end != url.npos) {
    scheme = to_lower(url.substr(0, end));
    url.remove_prefix(end + 3);
  }
  if (scheme != "nats" && scheme != "tls") refuse("the scheme is neither nats nor tls");

  Server server;
  if (const std::size_t at = url.rfind('@'); at != url.npos) {
    const std::size_t colon = std::min(url.find(':'), at);
    (colon < at ? server.user : server.token) = percent_decoded(url.substr(0, colon));
    if (colon < at) server.password = percent_decoded(url.substr(colon + 1, at - colon - 1));
    url.remove_prefix(at + 1);
  }
  if (url.ends_with('/')) url.remove_suffix(1);
  if (contains(url, ",")) refuse("name one server, and it will tell of the others");

  unsigned port = 4222;
  if (const std::size_t colon = url.rfind(':'); colon != url.npos && !url.ends_with(']')) {
    if (!read_number(url.substr(colon + 1), port, 10) || port == 0 || port > 65535) {
      refuse("the port is not a number from 1 to 65535");
    }
    url = url.substr(0, colon);
  }
  if (!is_host(url)) refuse("the host is missing or malformed");
  server.address = scheme + "://" + std::string(url) + ":" + std::to_string(port);
  return server;
}

void take_credentials_from_environment(Server& server) {
  std::string user = take_variable("NATS_USER");
  std::string password = take_variable("NATS_PASSWORD");
  std::string token = take_variable("NATS_TOKEN");
  if (!server.user.empty() || !server.token.empty()) return;
  server.user = std::move(user);
  server.password = std::move(password);
  server.token = std::move(token);
}

}  // namespace gavel::cluster
