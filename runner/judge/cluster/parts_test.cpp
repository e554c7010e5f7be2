// The parts of the cluster that need no server.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "runner/base/descriptors.hpp"
#include "runner/judge/cluster/bundle.hpp"
#include "runner/judge/cluster/run_id.hpp"
#include "runner/judge/cluster/worker_list.hpp"
#include "runner/model/serialise.hpp"

namespace gavel::cluster {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;
using ::testing::Property;

TEST(ServerUrl, CredentialsAreSplitFromTheAddress) {
  const auto parts = [](const char* url) {
    const Server server = parse_server(url);
    return join({server.address, server.user, server.password, server.token}, "|");
  };
  EXPECT_EQ(parts("host"), "nats://host:4222|||");
  EXPECT_EQ(parts(" TLS://host.invalid:1/ "), "tls://host.invalid:1|||");
  EXPECT_EQ(parts("nats://me:a:b@c%2F%@[::1]:7"), "nats://[::1]:7|me|a:b@c/%|");
  EXPECT_EQ(parts("nats://t%40@[::1]"), "nats://[::1]:4222|||t@");
}

TEST(ServerUrl, AMalformedOneIsRefusedWithoutBeingRepeated) {
  for (const char* url : {"nats://me:secret", "http://me:secret@host", "nats://me:secret@", "nats://secret@host:0",
                          "nats://me:secret@a,b", "nats://me secret host", "secret://host", "host:65536"}) {
    EXPECT_THAT([&] { parse_server(url); },
                ::testing::Throws<InputError>(Property(&InputError::what, Not(HasSubstr("secret")))))
        << url;
  }
}

TEST(Parcels, NoNameLeadsOutOfTheWorkersFolder) {
  const TempFolder outer;
  const fs::path folder = outer.path() / "inner";
  const Fetch fetch = [](const Blob&) { return sealed_file("x"); };
  for (const fs::path& name : {outer.path() / "out", fs::path("../out"), fs::path("a/../../out")}) {
    EXPECT_THROW(lay_out(Bundle{.task = serialise({}), .parcel = {.files = {{name}}}}, folder, fetch), JudgeError);
    EXPECT_THROW(lay_out(Bundle{.task = serialise({}), .parcel = {.folders = {name}}}, folder, fetch), JudgeError);
    EXPECT_THROW(lay_out(Bundle{serialise({.tests = {{.answer = name}}})}, folder, fetch), JudgeError);
    EXPECT_THROW(lay_out(Bundle{serialise({.checking = {.checkers = {{.extra_files = {name}}}}})}, folder, fetch),
                 JudgeError);
    EXPECT_THROW(lay_out(Bundle{serialise({.io = {.input_file = name}})}, folder, fetch), JudgeError);
    const Task outputs{.type = OutputOnly(), .tests = {{.name = name}}};
    EXPECT_THROW(lay_out(Bundle{serialise(outputs)}, folder, fetch), JudgeError);
    const Submission submission{.snapshot = std::make_shared<Snapshot>(Snapshot{.files = {{name}}})};
    EXPECT_THROW(require_safe_names(submission), JudgeError);
  }
  EXPECT_THAT(list_folder(outer.path()), IsEmpty());
}

TEST(Parcels, TheSameContentElsewhereGivesTheSameBundle) {
  const auto bundle_in = [](const TempFolder& package, const TempFolder& made, const char* answer) {
    write_file(package.path() / "1.in", "1");
    write_file(made.path() / "1.ans", answer);
    const Problem problem{.task = {.tests = {{.input = package.path() / "1.in", .answer = made.path() / "1.ans"}}},
                          .info = {.folder = package.path()}};
    std::vector<Original> originals;
    return to_bytes(make_bundle(problem, {}, {}, originals));
  };
  EXPECT_EQ(bundle_in({}, {}, "2"), bundle_in({}, {}, "2"));
  EXPECT_NE(bundle_in({}, {}, "2"), bundle_in({}, {}, "3"));
}

TEST(Parcels, AProgramsTemporaryFolderIsNoPartOfItsJob) {
  const auto job_in = [](const TempFolder& folder) {
    write_file(folder.path() / "a.c", "a");
    return to_bytes(Job{{}, {.location = folder.path(), .snapshot = take_snapshot(folder.path())}});
  };
  EXPECT_EQ(job_in({}), job_in({}));
}

TEST(Messages, AnyBytesSurviveAndACutMessageIsRefused) {
  const Bundle bundle{.task = std::string("\xff\0", 2), .options = {.explain = true}};
  const std::string bytes = to_bytes(bundle);
  const auto read = from_bytes<Bundle>(bytes);
  EXPECT_EQ(read.task, bundle.task);
  EXPECT_EQ(to_bytes(read), bytes);
  for (std::size_t size = 0; size < bytes.size(); ++size) {
    EXPECT_THROW(from_bytes<Bundle>(bytes.substr(0, size)), JudgeError);
  }
  EXPECT_THROW(from_bytes<Job>(bytes), JudgeError);
}

TEST(WorkerLists, EachDifferenceBetweenWorkersIsWarnedOfOnce) {
  const Language c{.id = "c", .name = "C"};
  const auto info = [&](const char* name, const char* processor, const char* compiler) {
    return WorkerInfo{release(), name, name, processor, {"landlock"}, {{"c", {language_token(c), compiler}}}};
  };
  WorkerList worker_list;
  const Needs needs{{"c", &c}};
  EXPECT_THAT(worker_list.compare(info("a", "fast", "12"), needs), IsEmpty());
  EXPECT_THAT(worker_list.compare(info("b", "fast", "12"), needs), IsEmpty());
  EXPECT_THAT(worker_list.compare(info("c", "slow", "12"), needs),
              ElementsAre(HasSubstr("a has fast, and c has slow")));
  EXPECT_THAT(worker_list.compare(info("d", "slow", "13"), {}), IsEmpty());
  EXPECT_THAT(worker_list.compare(info("d", "slow", "13"), needs),
              ElementsAre(HasSubstr("differ in their C compiler")));
}

TEST(WorkerLists, ASilentWorkerOrAnotherReleaseDoesNotCount) {
  WorkerList worker_list;
  worker_list.hear(to_bytes(WorkerInfo{.release = release()}));
  EXPECT_EQ(worker_list.obstacle({}), "");
  for (int call = 0; call < 4; ++call) worker_list.start_call();
  EXPECT_EQ(worker_list.obstacle({}), "no worker is connected");
  worker_list.hear(to_bytes(WorkerInfo{.release = "0.0.0"}));
  worker_list.hear("a message of another shape");
  EXPECT_THAT(worker_list.obstacle({}), HasSubstr("no worker runs gavel"));
}

TEST(RunIds, OneIsKeptForItsCommandUntilItIsForgotten) {
  const TempFolder cache;
  std::optional<RunId> id(std::in_place, cache.path(), "a");
  const std::string first = id->text();
  id->keep();
  EXPECT_NE(RunId(cache.path(), "a").text(), first);
  id.emplace(cache.path(), "b");
  EXPECT_NE(id->text(), first);
  id.emplace(cache.path(), "a");
  EXPECT_EQ(id->text(), first);
  id->forget();
  EXPECT_FALSE(RunId(cache.path(), "a").is_resumed());
}

}  // namespace
}  // namespace gavel::cluster
