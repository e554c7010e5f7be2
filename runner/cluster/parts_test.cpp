// The parts of the cluster that need no server.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "runner/base/descriptors.hpp"
#include "runner/cluster/parcel.hpp"
#include "runner/cluster/roster.hpp"
#include "runner/cluster/run_id.hpp"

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
    EXPECT_THROW(lay_out(Brief{.parcel = {.files = {{name}}}}, folder, fetch), JudgeError);
    EXPECT_THROW(lay_out(Brief{.parcel = {.folders = {name}}}, folder, fetch), JudgeError);
    EXPECT_THROW(lay_out(Brief{.problem = {.tests = {{.answer = name}}}}, folder, fetch), JudgeError);
    EXPECT_THROW(lay_out(Brief{.problem = {.checkers = {{.extra_files = {name}}}}}, folder, fetch), JudgeError);
    EXPECT_THROW(lay_out(Brief{.problem = {.input_file = name}}, folder, fetch), JudgeError);
    EXPECT_THROW(lay_out(Job{.submission = {.location = name}}, folder, fetch), JudgeError);
  }
  EXPECT_THAT(list_folder(outer.path()), IsEmpty());
}

TEST(Parcels, TheSameContentElsewhereGivesTheSameBrief) {
  const auto brief_in = [](const TempFolder& package, const TempFolder& made, const char* answer) {
    write_file(package.path() / "1.in", "1");
    write_file(made.path() / "1.ans", answer);
    const Problem problem{.folder = package.path(),
                          .tests = {{.input = package.path() / "1.in", .answer = made.path() / "1.ans"}}};
    std::vector<Original> originals;
    return to_bytes(make_brief(problem, {}, {}, originals));
  };
  EXPECT_EQ(brief_in({}, {}, "2"), brief_in({}, {}, "2"));
  EXPECT_NE(brief_in({}, {}, "2"), brief_in({}, {}, "3"));
}

TEST(Parcels, AProgramsTemporaryFolderIsNoPartOfItsJob) {
  const auto job_in = [](const TempFolder& folder) {
    write_file(folder.path() / "a.c", "a");
    std::vector<Original> originals;
    return to_bytes(make_job({}, {.location = folder.path()}, originals));
  };
  EXPECT_EQ(job_in({}), job_in({}));
}

TEST(Messages, AnyBytesSurviveAndACutMessageIsRefused) {
  const Brief brief{.problem = {.name = std::string("\xff\0", 2), .groups = {{}}, .constants = {{"a", "b"}}}};
  const std::string bytes = to_bytes(brief);
  const auto read = from_bytes<Brief>(bytes);
  EXPECT_EQ(read.problem.name, brief.problem.name);
  EXPECT_EQ(read.problem.groups.at(0).max_score, HUGE_VAL);
  EXPECT_EQ(to_bytes(read), bytes);
  EXPECT_EQ(from_bytes<Brief>(to_bytes(Brief{.problem = {.max_score = {}}})).problem.max_score, std::nullopt);
  for (std::size_t size = 0; size < bytes.size(); ++size) {
    EXPECT_THROW(from_bytes<Brief>(bytes.substr(0, size)), JudgeError);
  }
  EXPECT_THROW(from_bytes<Job>(bytes), JudgeError);
}

TEST(Rosters, EachDifferenceBetweenWorkersIsWarnedOfOnce) {
  const Language c{.id = "c", .name = "C"};
  const auto card = [&](const char* name, const char* processor, const char* compiler) {
    return Card{release(), name, name, processor, {"landlock"}, {{"c", {skill_token(c), compiler}}}};
  };
  Roster roster;
  const Needs needs{{"c", &c}};
  EXPECT_THAT(roster.compare(card("a", "fast", "12"), needs), IsEmpty());
  EXPECT_THAT(roster.compare(card("b", "fast", "12"), needs), IsEmpty());
  EXPECT_THAT(roster.compare(card("c", "slow", "12"), needs), ElementsAre(HasSubstr("a has fast, and c has slow")));
  EXPECT_THAT(roster.compare(card("d", "slow", "13"), {}), IsEmpty());
  EXPECT_THAT(roster.compare(card("d", "slow", "13"), needs), ElementsAre(HasSubstr("differ in their C compiler")));
}

TEST(Rosters, ASilentWorkerOrAnotherReleaseDoesNotCount) {
  Roster roster;
  roster.hear(to_bytes(Card{.release = release()}));
  EXPECT_EQ(roster.obstacle({}), "");
  for (int call = 0; call < 4; ++call) roster.start_call();
  EXPECT_EQ(roster.obstacle({}), "no worker is connected");
  roster.hear(to_bytes(Card{.release = "0.0.0"}));
  roster.hear("a card of another shape");
  EXPECT_THAT(roster.obstacle({}), HasSubstr("no worker runs gavel"));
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
