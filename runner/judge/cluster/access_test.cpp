// Credentials and TLS.

#include "runner/base/text.hpp"
#include "runner/judge/cluster/test_cluster.hpp"

namespace gavel::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

class ClusterAccess : public ClusterTest {
 protected:
  // NAME.pem and NAME.key, signed by itself.
  void make_certificate(const std::string& name, const std::string& subject) const {
    const Finished run =
        here.start_program({"openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1",
                            "-nodes", "-days", "2", "-subj", "/CN=" + name, "-addext", "subjectAltName=" + subject,
                            "-out", name + ".pem", "-keyout", name + ".key"})
            .wait();
    ASSERT_EQ(run.code, 0) << run;
  }
};

TEST_F(ClusterAccess, APasswordWorksAndIsShownNowhere) {
  // It prints all that it can find of its own environment and of the processes around it.
  here.write("spy.c", R"(#include <stdio.h>
#include <unistd.h>
extern char** environ;
int main(void) {
  for (char** entry = environ; *entry; ++entry) fputs(*entry, stderr);
  for (int part = 0; part < 2; ++part) {
    char path[64];
    sprintf(path, "/proc/%d/%s", getppid(), part ? "environ" : "cmdline");
    if (fopen(path, "r")) fprintf(stderr, "found-%s", "proc");
  }
  for (int descriptor = 3; descriptor < 256; ++descriptor) {
    if (close(descriptor) == 0) fprintf(stderr, "found-%s", "descriptor");
  }
  return 1;
})");
  start_server({"-js", "--user", "judge", "--pass", "hunter@2"});
  Machine& machine = add_machine();
  machine.playground.environment.insert({{"NATS_USER", "judge"}, {"NATS_PASSWORD", "hunter@2"}});
  start_worker(machine, "a");
  const Graded graded = grade_on_cluster({"sum", "spy.c", "--cluster", url("nats://judge:hunter%402@"), "--verbose",
                                          "--html", "r.html", "--junit", "r.xml"});
  EXPECT_EQ(verdicts(graded), "RTE") << graded;
  const std::string page = here.read("r.html");
  EXPECT_THAT(page, HasSubstr("LANG=C.UTF-8"));
  EXPECT_THAT(page, Not(::testing::ContainsRegex("found-(proc|descriptor)")));

  std::string shown = graded.out + graded.err + page + here.read("r.xml") + machine.worker->err();
  for (const std::string& wrong : {url("nats://judge:hunter3@"), url("nats://hunter4@"), url()}) {
    const Graded refused = grade_on_cluster({"sum", "spy.c", "--cluster", wrong, "--verbose"});
    EXPECT_EQ(refused.code, 3);
    EXPECT_THAT(refused.err, HasSubstr("the server at " + url() + " refused the credentials"));
    shown += refused.err;
  }
  shown += here.gavel({"grade", "sum", "spy.c", url("nats://judge:hunter6@")}).err;
  kill_server();
  shown += grade_on_cluster({"sum", "spy.c", "--cluster", url("nats://judge:hunter5@")}).err;
  EXPECT_THAT(shown, Not(HasSubstr("hunter")));
}

TEST_F(ClusterAccess, ATokenWorks) {
  here.write("a.c", kSumInC);
  start_server({"-js", "--auth", "sesame"});
  start_worker(add_machine(), "a", {"--cluster", url("sesame@")});
  here.environment["NATS_TOKEN"] = "sesame";
  EXPECT_EQ(verdicts(grade_on_cluster({"sum", "a.c"})), "AC");
}

TEST_F(ClusterAccess, BothSidesOfTlsAreCheckedAndTheKeyIsHiddenFromSubmissions) {
  if (find_program("openssl").empty()) GTEST_SKIP() << "openssl is not installed";
  make_certificate("server", "IP:127.0.0.1");
  make_certificate("client", "DNS:client.invalid");
  start_server(
      {"-js", "--tlsverify", "--tlscert", "server.pem", "--tlskey", "server.key", "--tlscacert", "client.pem"});

  // The key lies in a folder that the worker's table lets C programs read.
  Machine& machine = add_machine();
  const fs::path key = machine.playground / machine.playground.write("open/client.key", here.read("client.key"));
  const fs::path other = machine.playground / machine.playground.write("open/other", "text");
  machine.playground.write("table.yaml", "c: {readable: ['" + key.parent_path().string() + "']}\n");
  const Words access{"--cluster-ca", here / "server.pem", "--cluster-cert", here / "client.pem", "--cluster-key", key};
  Words more{"--languages", "table.yaml"};
  more.insert(more.end(), access.begin(), access.end());
  start_worker(machine, "a", more);

  const auto reader = [](const fs::path& file) {
    return replace_all(kSumInC, "printf(", "if (!fopen(\"" + file.string() + "\", \"r\")) return 1; printf(");
  };
  here.write("class/1.c", reader(other));
  here.write("class/2.c", reader(key));
  here.write("class/3.c", "#include \"" + key.string() + "\"\n");
  more = {"sum", "class", "--cluster", url("tls://")};
  more.insert(more.end(), access.begin(), access.end());
  const Graded graded = grade_on_cluster(more);
  EXPECT_EQ(verdicts(graded), "AC RTE CE") << graded;
  EXPECT_THAT(graded.out, Not(HasSubstr("PRIVATE")));

  more.insert(more.end(), {"--cluster-ca", "client.pem"});
  EXPECT_THAT(grade_on_cluster(more).err, HasSubstr("TLS with the server at " + url("tls://") + " failed"));
  EXPECT_EQ(grade_on_cluster({"sum", "class", "--cluster-ca", "server.pem"}).code, 3);
}

TEST_F(ClusterAccess, AnotherHostsCertificateOrNoTlsIsRefused) {
  if (find_program("openssl").empty()) GTEST_SKIP() << "openssl is not installed";
  here.write("a.c", kSumInC);
  make_certificate("server", "DNS:elsewhere.invalid");
  start_server({"-js", "--tlscert", "server.pem", "--tlskey", "server.key"});
  EXPECT_THAT(grade_on_cluster({"sum", "a.c", "--cluster-ca", "server.pem"}).err, HasSubstr("TLS with the server"));
  kill_server();
  start_server();
  EXPECT_THAT(grade_on_cluster({"sum", "a.c", "--cluster", url("tls://")}).err, HasSubstr("does not require TLS"));

  here.write("junk", "sesame\n");
  for (const char* option : {"--cluster-ca", "--cluster-cert", "--cluster-creds"}) {
    const Graded refused = grade_on_cluster({"sum", "a.c", option, "junk"});
    EXPECT_EQ(refused.code, 2);
    EXPECT_THAT(refused.err, ::testing::AllOf(HasSubstr("junk: not a"), Not(HasSubstr("sesame"))));
  }
}

}  // namespace
}  // namespace gavel::testing
