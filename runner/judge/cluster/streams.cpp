#include "runner/judge/cluster/streams.hpp"

#include "runner/judge/cluster/libnats.hpp"

namespace gavel::cluster {
namespace {

constexpr Seconds kUsualExpiry = std::chrono::hours(24);
constexpr Seconds kTakeTimeout{5};
constexpr Seconds kPromptAnswer{0.02};
constexpr int kListTries = 10;

std::int64_t nanoseconds(Seconds time) { return std::chrono::duration_cast<std::chrono::nanoseconds>(time).count(); }

jsCtx* jetstream(const Link& link) {
  link.require_up();
  return link.handles().jetstream.get();
}

void set_expiry(jsStreamConfig& config, Seconds expiry) {
  config.MaxAge = nanoseconds(expiry);
  config.Duplicates = nanoseconds(std::min(expiry, Seconds(1)));  // unused, but it may not exceed the age
}

void publish(const Link& link, const std::string& subject, std::string_view data, bool once) {
  jsPubOptions options;
  jsPubOptions_Init(&options);
  options.ExpectNoMessage = once;
  jsErrCode code{};
  const natsStatus status = js_Publish(nullptr, jetstream(link), subject.c_str(), data.data(),
                                       static_cast<int>(data.size()), &options, &code);
  if (code != JSStreamWrongLastSequenceErr) check(link, status, code);
}

std::optional<Message> get(const Link& link, const Stream& stream, jsDirectGetMsgOptions options) {
  OwnedMessage message;
  const natsStatus status = js_DirectGetMsg(message.out(), jetstream(link), stream.name, nullptr, &options);
  if (status == NATS_NOT_FOUND) return std::nullopt;
  check(link, status);
  return copy_of(message.get());
}

// The server reports a stream that it is still making for another grading as there, and a consumer that is added then
// never delivers. A read fails until the stream is whole.
void require_whole(const Link& link, const Stream& stream) {
  find(link, stream, std::string(stream.prefix) + ".ready");
}

bool has_consumer(const Link& link, const Stream& stream, const std::string& name) {
  Owned<jsConsumerInfo, jsConsumerInfo_Destroy> found;
  return js_GetConsumerInfo(found.out(), jetstream(link), stream.name, name.c_str(), nullptr, nullptr) !=
         NATS_NOT_FOUND;
}

}  // namespace

Seconds provide(const Link& link, const Stream& stream, std::optional<Seconds> expiry) {
  Owned<jsStreamInfo, jsStreamInfo_Destroy> found;
  jsErrCode code{};
  natsStatus status = js_GetStreamInfo(found.out(), jetstream(link), stream.name, nullptr, &code);
  if (status == NATS_OK) {
    require_whole(link, stream);
    jsStreamConfig& config = *found.get()->Config;
    if (expiry && nanoseconds(*expiry) != config.MaxAge) {
      set_expiry(config, *expiry);
      status = js_UpdateStream(nullptr, jetstream(link), &config, nullptr, &code);
      check(link, status, code);
    }
    return std::chrono::nanoseconds(config.MaxAge);
  }
  if (code != JSStreamNotFoundErr) check(link, status, code);

  const std::string pattern = std::string(stream.prefix) + ".>";
  const char* subjects = pattern.c_str();
  jsStreamConfig config;
  jsStreamConfig_Init(&config);
  config.Name = stream.name;
  config.Subjects = &subjects;
  config.SubjectsLen = 1;
  config.Storage = js_FileStorage;
  config.Retention = stream.is_queue ? js_WorkQueuePolicy : js_LimitsPolicy;
  config.MaxMsgsPerSubject = 1;
  config.AllowDirect = true;
  set_expiry(config, expiry.value_or(kUsualExpiry));
  status = js_AddStream(nullptr, jetstream(link), &config, nullptr, &code);
  check(link, status, code);
  require_whole(link, stream);
  return expiry.value_or(kUsualExpiry);
}

void store(const Link& link, const std::string& subject, std::string_view data) { publish(link, subject, data, false); }

void store_once(const Link& link, const std::string& subject, std::string_view data) {
  publish(link, subject, data, true);
}

std::optional<Message> find(const Link& link, const Stream& stream, const std::string& subject) {
  return get(link, stream, {.LastBySubject = subject.c_str()});
}

std::optional<Message> find_next(const Link& link, const Stream& stream, const std::string& pattern,
                                 std::uint64_t sequence) {
  return get(link, stream, {.Sequence = sequence, .NextBySubject = pattern.c_str()});
}

void purge(const Link& link, const Stream& stream, const std::string& pattern) {
  jsOptions options;
  jsOptions_Init(&options);
  options.Stream.Purge.Subject = pattern.c_str();
  jsErrCode code{};
  const natsStatus status = js_PurgeStream(jetstream(link), stream.name, &options, &code);
  check(link, status, code);
}

void add_consumer(const Link& link, const Stream& stream, const Consumer& consumer, const std::string& pattern,
                  Seconds expiry) {
  jsConsumerConfig config;
  jsConsumerConfig_Init(&config);
  config.Durable = consumer.name.c_str();
  config.Description = consumer.description.c_str();
  config.FilterSubject = pattern.c_str();
  config.AckPolicy = js_AckExplicit;
  config.AckWait = nanoseconds(consumer.timeout);
  config.MaxAckPending = 1 << 20;  // libnats leaves out -1, for no limit, and then the server takes 1,000
  config.MaxWaiting = 1 << 16;
  config.InactiveThreshold = nanoseconds(expiry);
  jsErrCode code{};
  const natsStatus status = js_AddConsumer(nullptr, jetstream(link), stream.name, &config, nullptr, &code);
  check(link, status, code);
}

void remove_consumer(const Link& link, const Stream& stream, const std::string& name) {
  jsErrCode code{};
  const natsStatus status = js_DeleteConsumer(jetstream(link), stream.name, name.c_str(), nullptr, &code);
  if (status != NATS_NOT_FOUND && code != JSConsumerNotFoundErr) check(link, status, code);
}

std::vector<Consumer> list_consumers(const Link& link, const Stream& stream) {
  Owned<jsConsumerInfoList, jsConsumerInfoList_Destroy> list;
  jsErrCode code{};
  natsStatus status = NATS_OK;
  // nats-server 2.9 lists a consumer that is being removed as null, and libnats then cannot read the answer.
  for (int tries = 1;; ++tries) {
    status = js_Consumers(list.out(), jetstream(link), stream.name, nullptr, &code);
    if (status != NATS_ERR || code != 0) break;
    if (tries == kListTries) throw Outage("the server at " + link.address() + " lists its consumers unreadably");
    pause_for(kPromptAnswer);
  }
  if (status == NATS_NOT_FOUND || code == JSStreamNotFoundErr) return {};
  check(link, status, code);
  std::vector<Consumer> consumers(list.get() != nullptr ? list.get()->Count : 0);
  for (std::size_t index = 0; index < consumers.size(); ++index) {
    const jsConsumerInfo& info = *list.get()->List[index];
    consumers[index] = {info.Name, info.Config->Description != nullptr ? info.Config->Description : "",
                        std::chrono::nanoseconds(info.Config->AckWait), info.NumPending + info.NumAckPending};
  }
  return consumers;
}

Taker::Taker(const Link& link, const Stream& stream) : link_(link), stream_(stream), answers_(link, subject_ + ".*") {}

std::optional<Message> Taker::take(const std::string& consumer) {
  // A message that came after its request had timed out is ours all the same.
  while (std::optional<Message> late = answers_.next({})) {
    if (!late->is_status) return late;
  }
  const std::string reply = subject_ + "." + std::to_string(++requests_);
  link_.send("$JS.API.CONSUMER.MSG.NEXT." + std::string(stream_.name) + "." + consumer, R"({"batch":1,"no_wait":true})",
             reply);
  for (const Clock::time_point asked = Clock::now(); Clock::now() - asked < kTakeTimeout;) {
    std::optional<Message> answer = answers_.next(kPromptAnswer);
    if (answer && !answer->is_status) return answer;
    // The server says nothing at all for a consumer that has been removed.
    if (answer ? answer->subject == reply || answer->subject.empty() : !has_consumer(link_, stream_, consumer)) break;
  }
  return std::nullopt;
}

void keep_working_on(const Link& link, const std::string& reply) { link.send(reply, "+WPI"); }
void acknowledge(const Link& link, const std::string& reply) { link.send(reply, "+ACK"); }

}  // namespace gavel::cluster
