#include "runner/judge/cluster/link.hpp"

#include "runner/base/descriptors.hpp"
#include "runner/base/interrupt.hpp"
#include "runner/base/text.hpp"
#include "runner/base/unicode.hpp"
#include "runner/judge/cluster/libnats.hpp"

namespace gavel::cluster {
namespace {

constexpr std::int64_t kConnectMilliseconds = 4000;
constexpr std::int64_t kRequestMilliseconds = 5000;
constexpr std::int64_t kPingMilliseconds = 5000;
constexpr std::int64_t kReconnectMilliseconds = 250;

int milliseconds(Seconds time) { return static_cast<int>(time.count() * 1000); }

// The library's words on this thread's last failure, which start with the place in its source.
std::string last_error(natsStatus status) {
  natsStatus last = NATS_OK;
  const char* text = nats_GetLastError(&last);
  const std::string_view words = text != nullptr && last == status ? text : natsStatus_GetText(status);
  return std::string(words.starts_with('(') && contains(words, "): ") ? words.substr(words.find("): ") + 3) : words);
}

void require_loaded(natsStatus status, const fs::path& file, const char* wanted) {
  if (status != NATS_OK) throw InputError(file.string() + ": not " + wanted);
}

// The library never gets a URL that holds credentials, so none of its messages can repeat them.
void set_access(natsOptions* options, const Server& server, Fd& credentials) {
  for (const fs::path& file : server.files()) {
    if (!file.empty()) open_file(file);
  }
  if (!server.user.empty()) natsOptions_SetUserInfo(options, server.user.c_str(), server.password.c_str());
  if (!server.token.empty()) natsOptions_SetToken(options, server.token.c_str());
  if (!server.credentials.empty()) {
    // The library reads the file at each connection, and takes a carriage return for part of the key.
    const std::string text = replace_all(decode_marked(read_file(server.credentials, mib(1))), "\r", "");
    credentials = sealed_file(text);
    const std::string path = "/proc/self/fd/" + std::to_string(credentials.get());
    const bool complete = contains(text, "NATS USER JWT") && contains(text, "NKEY SEED");
    require_loaded(
        complete ? natsOptions_SetUserCredentialsFromFiles(options, path.c_str(), nullptr) : NATS_INVALID_ARG,
        server.credentials, "a NATS credentials file, with a user's JWT and NKey seed");
  }
  if (server.address.starts_with("tls:") || !server.authority.empty() || !server.certificate.empty()) {
    if (natsOptions_SetSecure(options, true) != NATS_OK) throw JudgeError("this machine's libnats has no TLS");
  }
  if (!server.authority.empty()) {
    require_loaded(natsOptions_LoadCATrustedCertificates(options, server.authority.c_str()), server.authority,
                   "a certificate in PEM form");
  }
  if (!server.certificate.empty()) {
    const fs::path& key = server.key.empty() ? server.certificate : server.key;
    require_loaded(natsOptions_LoadCertificatesChain(options, server.certificate.c_str(), key.c_str()),
                   server.certificate, "a certificate in PEM form that matches the key given");
  }
}

std::string why_not_connected(natsStatus status, const std::string& address) {
  const std::string words = last_error(status);
  if (status == NATS_CONNECTION_AUTH_FAILED || contains(to_lower(words), "authoriz")) {
    return "the server at " + address + " refused the credentials, or wants some: see gavel worker --help";
  }
  if (status == NATS_SECURE_CONNECTION_WANTED) return "the server at " + address + " does not require TLS";
  if (status == NATS_SSL_ERROR) return "TLS with the server at " + address + " failed: " + words;
  if (status == NATS_NO_SERVER || status == NATS_TIMEOUT) {
    return "no NATS server answers at " + address + ". Start one with: nats-server -js";
  }
  return "cannot connect to " + address + ": " + words;
}

}  // namespace

void check(const Link& link, natsStatus status, jsErrCode code) {
  if (status == NATS_OK) return;
  const std::string words = "the server at " + link.address() + ": " + last_error(status);
  const bool passing = status == NATS_TIMEOUT || status == NATS_NO_RESPONDERS || status == NATS_NOT_FOUND ||
                       status == NATS_CONNECTION_DISCONNECTED || status == NATS_INSUFFICIENT_BUFFER ||
                       status == NATS_IO_ERROR || status == NATS_SSL_ERROR || code == JSStreamNotFoundErr ||
                       code == JSClusterNotAvailErr || code == JSNotEnabledErr || code == JSNotEnabledForAccountErr;
  if (!passing && link.is_up()) throw JudgeError(words);
  // A request that permissions forbid only times out, and the reason comes separately.
  const char* complaint = nullptr;
  if (natsConnection_GetLastError(link.handles().connection.get(), &complaint) == NATS_NOT_PERMITTED) {
    throw JudgeError("the server at " + link.address() + ": " + complaint);
  }
  throw Outage(words);
}

Message copy_of(natsMsg* message) {
  const char* reply = natsMsg_GetReply(message);
  const char* status = nullptr;
  Message copy{.subject = natsMsg_GetSubject(message), .reply = reply != nullptr ? reply : ""};
  if (natsMsg_GetDataLength(message) > 0) copy.data.assign(natsMsg_GetData(message), natsMsg_GetDataLength(message));
  copy.is_status = copy.data.empty() && natsMsgHeader_Get(message, "Status", &status) == NATS_OK;
  copy.sequence = natsMsg_GetSequence(message);
  if (copy.sequence > 0) copy.age = std::chrono::nanoseconds(nats_NowInNanoSeconds() - natsMsg_GetTime(message));
  Owned<jsMsgMetaData, jsMsgMetaData_Destroy> delivery;
  if (copy.reply.starts_with("$JS.ACK.") && natsMsg_GetMetaData(delivery.out(), message) == NATS_OK) {
    copy.deliveries = delivery.get()->NumDelivered;
  }
  return copy;
}

Link::Link(const Server& server) : address_(server.address), handles_(std::make_unique<Handles>()) {
  Owned<natsOptions, natsOptions_Destroy> options;
  if (natsOptions_Create(options.out()) != NATS_OK) throw JudgeError("libnats failed to start");
  natsOptions_SetURL(options.get(), address_.c_str());
  natsOptions_SetName(options.get(), "gavel");
  natsOptions_SetTimeout(options.get(), kConnectMilliseconds);
  natsOptions_SetPingInterval(options.get(), kPingMilliseconds);
  natsOptions_SetWriteDeadline(options.get(), 4 * kRequestMilliseconds);
  natsOptions_SetMaxReconnect(options.get(), -1);
  natsOptions_SetReconnectWait(options.get(), kReconnectMilliseconds);
  natsOptions_SetFailRequestsOnDisconnect(options.get(), true);
  // Otherwise every request waits a millisecond for company.
  natsOptions_SetSendAsap(options.get(), true);
  // Otherwise the library prints to stderr what check() reports anyway.
  natsOptions_SetErrorHandler(options.get(), [](natsConnection*, natsSubscription*, natsStatus, void*) {}, nullptr);
  set_access(options.get(), server, handles_->credentials);
  if (const natsStatus status = natsConnection_Connect(handles_->connection.out(), options.get()); status != NATS_OK) {
    throw JudgeError(why_not_connected(status, address_));
  }

  jsOptions settings;
  jsOptions_Init(&settings);
  settings.Wait = kRequestMilliseconds;
  check(*this, natsConnection_JetStream(handles_->jetstream.out(), handles_->connection.get(), &settings));
  Owned<jsAccountInfo, jsAccountInfo_Destroy> account;
  jsErrCode code{};
  const natsStatus status = js_GetAccountInfo(account.out(), handles_->jetstream.get(), nullptr, &code);
  if (status == NATS_NO_RESPONDERS || code == JSNotEnabledErr || code == JSNotEnabledForAccountErr) {
    throw JudgeError("the server at " + address_ + " has no JetStream. Start it with: nats-server -js");
  }
  check(*this, status, code);
}

Link::~Link() = default;

bool Link::is_up() const {
  const natsConnStatus status = natsConnection_Status(handles_->connection.get());
  if (status != NATS_CONN_STATUS_CLOSED) return status == NATS_CONN_STATUS_CONNECTED;
  const char* complaint = nullptr;
  natsConnection_GetLastError(handles_->connection.get(), &complaint);
  throw JudgeError("the server at " + address_ + " closed the connection: " + (complaint != nullptr ? complaint : ""));
}

void Link::require_up() const {
  if (!is_up()) throw Outage("the server at " + address_ + " does not answer");
}

std::uint64_t Link::reconnections() const {
  Owned<natsStatistics, natsStatistics_Destroy> statistics;
  std::uint64_t count = 0;
  check(*this, natsStatistics_Create(statistics.out()));
  natsConnection_GetStats(handles_->connection.get(), statistics.get());
  natsStatistics_GetCounts(statistics.get(), nullptr, nullptr, nullptr, nullptr, &count);
  return count;
}

void Link::send(const std::string& subject, std::string_view data, const std::string& reply) const {
  require_up();
  natsConnection* connection = handles_->connection.get();
  const auto size = static_cast<int>(data.size());
  check(*this, reply.empty()
                   ? natsConnection_Publish(connection, subject.c_str(), data.data(), size)
                   : natsConnection_PublishRequest(connection, subject.c_str(), reply.c_str(), data.data(), size));
}

struct Subscription::Handle : Owned<natsSubscription, natsSubscription_Destroy> {};

Subscription::Subscription(const Link& link, const std::string& subject)
    : link_(link), handle_(std::make_unique<Handle>()) {
  check(link, natsConnection_SubscribeSync(handle_->out(), link.handles().connection.get(), subject.c_str()));
}

Subscription::~Subscription() = default;

std::optional<Message> Subscription::next(Seconds wait) {
  OwnedMessage message;
  const natsStatus status = natsSubscription_NextMsg(message.out(), handle_->get(), milliseconds(wait));
  if (status == NATS_TIMEOUT || status == NATS_SLOW_CONSUMER) return std::nullopt;
  if (status == NATS_NO_RESPONDERS) return Message{.is_status = true};
  check(link_, status);
  return copy_of(message.get());
}

std::string private_subject() {
  Owned<natsInbox, natsInbox_Destroy> inbox;
  if (natsInbox_Create(inbox.out()) != NATS_OK) throw JudgeError("libnats failed to start");
  return inbox.get();
}

void pause_for(Seconds time) { wait_readable(-1, milliseconds(time)); }

}  // namespace gavel::cluster
